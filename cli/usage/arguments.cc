#include "cli/usage/arguments.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "cli/usage/help.h"
#include "docsim/status_macros.h"
#include "docsim/suggest.h"

namespace docsim::cli {
namespace {

// The command line, taken apart but not yet understood.
struct Words {
  std::vector<std::string> operands;
  std::map<std::string_view, service::Texts> values;  // by option; "" for each use of a switch
  std::optional<std::string> unknown_flag;            // the first
};

// "-" and negative numbers are operands.
bool IsFlag(std::string_view word) {
  return word.size() > 1 && word[0] == '-' && !absl::ascii_isdigit(word[1]);
}

// "--name=value", "-k=5" and "-k5" carry their values.
std::pair<std::string_view, std::optional<std::string_view>> SplitFlag(std::string_view word) {
  const size_t end = word.starts_with("--") ? word.find('=') : 2;
  if (end >= word.size()) return {word, std::nullopt};
  return {word.substr(0, end), word.substr(word[end] == '=' ? end + 1 : end)};
}

absl::StatusOr<Words> SplitWords(const Command& command, std::span<char* const> words) {
  Words split;
  auto next = words.begin();
  while (next != words.end()) {
    const std::string_view word = *next++;
    if (word == "--") break;
    if (!IsFlag(word)) {
      split.operands.emplace_back(word);
      continue;
    }
    auto [flag, value] = SplitFlag(word == "-h" ? "--help" : word);
    const auto option = std::ranges::find(command.options, flag, FlagOf);
    if (option == command.options.end()) {
      if (!split.unknown_flag) split.unknown_flag = word.substr(0, word.find('='));
      continue;
    }
    if (option->is_switch() && value) return UsageError("%s takes no value", flag);
    if (!option->is_switch() && !value) {
      if (next == words.end())
        return UsageError("%s needs a value, as in: %s %s", flag, flag, option->placeholder);
      value = *next++;
    }
    split.values[option->name].emplace_back(value.value_or(""));
  }
  split.operands.insert(split.operands.end(), next, words.end());
  return split;
}

absl::Status CheckWords(const Command& command, const Words& words) {
  if (words.unknown_flag) {
    std::vector<std::string> flags(command.options.size());
    std::ranges::transform(command.options, flags.begin(), FlagOf);
    return UsageError("%s has no flag %s.%s See `docsim %s --help`.", command.name,
                      *words.unknown_flag, DidYouMean(*words.unknown_flag, flags), command.name);
  }
  if (words.operands.size() < command.min_operands)
    return UsageError("too few arguments. Usage: %s", UsageLine(command));
  if (words.operands.size() > command.max_operands) {
    return UsageError("unexpected argument \"%s\". Usage: %s", words.operands[command.max_operands],
                      UsageLine(command));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Arguments> Arguments::Parse(const Command& command, std::span<char* const> words) {
  ASSIGN_OR_RETURN(Words split, SplitWords(command, words));
  Arguments arguments;
  if (split.values.contains(kHelp.name)) {
    split.values = {{kHelp.name, {""}}};
  } else {
    RETURN_IF_ERROR(CheckWords(command, split));
    arguments.operands_ = std::move(split.operands);
  }
  RETURN_IF_ERROR(arguments.Read(command.options, std::move(split.values), service::AsFlag));
  return arguments;
}

absl::Status Arguments::Exclusive(const Option& option, const std::vector<Option>& others) const {
  for (const Option& other : others) {
    if (Has(option) && Has(other))
      return UsageError("%s does not go with %s. Give one of them.", FlagOf(option), FlagOf(other));
  }
  return absl::OkStatus();
}

}  // namespace docsim::cli
