// The only file that includes CLI11, whose header is slow to compile.

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "absl/strings/ascii.h"
#include "cli/usage/arguments.h"
#include "cli/usage/help.h"
#include "docsim/memory.h"
#include "docsim/status_macros.h"
#include "docsim/suggest.h"

namespace docsim::cli {
namespace {

CLI::Option* Declare(const Flag& flag, CLI::App& app) {
  const std::string name(flag.name);
  if (flag.name == kHelp.name) return app.add_flag("-h," + name);
  if (flag.value.empty()) return app.add_flag(name);
  return app.add_option(name)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

// CLI11 takes the words last first, and would give `--text=` the next word as its value.
absl::StatusOr<std::vector<std::string>> PrepareWords(const Command& command,
                                                      std::span<char* const> words) {
  std::vector<std::string> prepared;
  auto next = words.begin();
  while (next != words.end() && std::string_view(*next) != "--") {
    const std::string_view word = *next++;
    const std::string_view name = word.substr(0, word.find('='));
    const auto flag = std::ranges::find(command.flags, name, &Flag::name);
    if (flag == command.flags.end()) {
      prepared.emplace_back(word);
    } else if (flag->value.empty()) {
      if (name != word) return UsageError("%s takes no value", name);
      prepared.emplace_back(word);
    } else {
      if (name == word && next == words.end()) {
        return UsageError("%s needs a value, as in: %s %s", name, name, flag->value);
      }
      prepared.emplace_back(name);
      prepared.emplace_back(name == word ? *next++ : word.substr(name.size() + 1));
    }
  }
  prepared.insert(prepared.end(), next, words.end());
  std::ranges::reverse(prepared);
  return prepared;
}

absl::Status UnknownFlag(const Command& command, const std::string& word) {
  std::vector<std::string> names;
  names.reserve(command.flags.size());
  for (const Flag& flag : command.flags) names.emplace_back(flag.name);
  const std::string name = word.substr(0, word.find('='));
  return UsageError("%s has no flag %s.%s See `docsim %s --help`.", command.name, name,
                    DidYouMean(name, names), command.name);
}

// Operands are what CLI11 leaves over, since its own positionals split a word like "[a,b]".
absl::StatusOr<std::vector<std::string>> Operands(const Command& command, const CLI::App& app) {
  std::vector<std::string> operands;
  bool flags_ended = false;
  for (std::string& word : app.remaining()) {
    if (!flags_ended && word == "--") {
      flags_ended = true;
    } else if (!flags_ended && word.size() > 1 && word[0] == '-' && !absl::ascii_isdigit(word[1])) {
      return UnknownFlag(command, word);
    } else {
      operands.push_back(std::move(word));
    }
  }
  if (operands.size() < command.min_operands) {
    return UsageError("too few arguments. Usage: %s", UsageLine(command));
  }
  if (operands.size() > command.max_operands) {
    return UsageError("unexpected argument \"%s\". Usage: %s", operands[command.max_operands],
                      UsageLine(command));
  }
  return operands;
}

}  // namespace

absl::StatusOr<Arguments> Arguments::Parse(const Command& command, std::span<char* const> words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<const CLI::Option*> options;
  options.reserve(command.flags.size());
  for (const Flag& flag : command.flags) options.push_back(Declare(flag, app));
  ASSIGN_OR_RETURN(std::vector<std::string> prepared, PrepareWords(command, words));
  try {
    app.parse(std::move(prepared));
  } catch (const CLI::ParseError& error) {
    return UsageError("%s. See `docsim %s --help`.", error.what(), command.name);
  }

  Arguments arguments;
  for (size_t i = 0; i < options.size(); ++i) {
    const Flag& flag = command.flags[i];
    const std::vector<std::string>& values = options[i]->results();
    if (values.size() > 1 && !flag.repeatable && !flag.value.empty()) {
      return UsageError("%s is given more than once. Keep one.", flag.name);
    }
    if (!values.empty()) arguments.values_[flag.name] = values;
  }
  if (arguments.Has(kHelp)) return arguments;
  ASSIGN_OR_RETURN(arguments.operands_, Operands(command, app));
  ASSIGN_OR_RETURN(const std::optional<int> threads, arguments.Count<int>(kThreads));
  arguments.threads_ = threads.value_or(0);
  ASSIGN_OR_RETURN(const std::optional<size_t> memory, arguments.Parsed(kMemory, ParseMemory));
  arguments.memory_ = memory.value_or(0);
  return arguments;
}

}  // namespace docsim::cli
