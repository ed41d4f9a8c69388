#include "cli/session/prompt_commands.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

constexpr Option kActions[] = {
    {"id", Kind::kText, "ID", "Find documents like the one with this id"},
    {"title", Kind::kText, "TITLE", "The same, by title"},
    {"text", Kind::kText, "TEXT", "Find documents like a text, even if it is a number or a title"},
    {"file", Kind::kText, "FILE", "Find documents like a file"},
    {"show", Kind::kCount, "N", "Read hit number N"},
    {"unlike", Kind::kCount, "N",
     "Steer away from hit number N, or a title; alone, drop all dislikes"},
    {"more", Kind::kCount, "[N]", "Show the next hits"},
    {.name = "back", .help = "Undo the last query or option"},
    {.name = "help", .help = "Show this list; so do help and ?"},
    {.name = "quit", .help = "Leave; so do exit, quit and Ctrl-D"}};

std::vector<std::string> TitlesAfter(const std::string& lead, std::string_view start,
                                     const Searcher& searcher, std::span<const Condition> scope) {
  constexpr size_t kMostTitles = 1000;
  std::vector<std::string> lines =
      searcher.CompleteTitle(start, kMostTitles, scope).value_or(service::Texts());
  // Titles beyond the limit may part ways sooner, so the typed start must not grow.
  if (lines.size() == kMostTitles) lines.emplace_back(start);
  for (std::string& line : lines) line.insert(0, lead);
  return lines;
}

bool TakesKey(std::string_view command) {
  const std::array options = {service::kWhere, service::kSame, service::kRecent, service::kFields};
  return std::ranges::contains(options, command, CommandOf);
}

// With each key in place of the last word.
std::vector<std::string> WithEachKey(std::string_view typed, const Searcher& searcher,
                                     std::span<const Condition> scope) {
  const std::string lead(typed.substr(0, typed.find_last_of(" ,(") + 1));
  std::vector<std::string> lines;
  if (const auto keys = searcher.Keys(scope); keys.ok()) {
    for (const auto& [key, documents] : *keys) lines.push_back(lead + key);
  }
  return lines;
}

}  // namespace

std::vector<Option> PromptCommands() { return service::Join(service::kSearchOptions, kActions); }

std::string AsPromptCommand(const OptionName& option) {
  std::string flag = service::AsFlag(option);
  if (service::Find(PromptCommands(), option.name) == nullptr) return flag;
  return absl::StrCat(":", flag.substr(flag.find_first_not_of('-')));
}

std::string CommandOf(const Option& option) { return AsPromptCommand(option.Mention()); }

std::pair<std::string, std::string> SplitCommand(std::string_view line) {
  std::pair<std::string, std::string> parts =
      absl::StrSplit(std::string(line), absl::MaxSplits(' ', 1));
  absl::StripLeadingAsciiWhitespace(&parts.second);
  return parts;
}

std::string WithoutNicknames(std::string line) {
  if (line == "help" || line == "?" || line == ":?" || line == ":h") return ":help";
  for (const char* word : {"exit", "exit()", "quit", "quit()", "q"}) {
    if (line == word || SplitCommand(line).first == absl::StrCat(":", word)) return ":quit";
  }
  return line;
}

void PrintPromptHelp(Console& console) {
  Table table({{"", Column::Kind::kFixed, Style::kAccent}, {}});
  table.AddRow({"TITLE or TEXT", "Find documents like it; Tab completes a title, command or key"});
  table.AddRow({"N", "Follow hit number N"});
  for (const Option& option : PromptCommands()) {
    constexpr size_t kCommandColumns = 24;
    std::string command = absl::StrFormat("%s %s", CommandOf(option), option.placeholder);
    for (std::string& line :
         Wrap(option.help, std::max(console.columns(), 2 * kCommandColumns) - kCommandColumns))
      table.AddRow({std::exchange(command, ""), std::move(line)});
  }
  table.Print(console);
  console.Line("An option without a value goes back to its default.", Style::kDim);
}

std::vector<std::string> CompleteLine(const Searcher& searcher, std::span<const Condition> scope,
                                      std::string_view typed) {
  if (!typed.starts_with(':')) return TitlesAfter("", typed, searcher, scope);
  const auto [name, rest] = SplitCommand(typed);
  const bool has_name = name.size() < typed.size();
  if (has_name && (name == ":title" || name == CommandOf(service::kUnlikeTitle)))
    return TitlesAfter(name + " ", rest, searcher, scope);
  std::vector<std::string> lines;
  if (has_name && TakesKey(name)) lines = WithEachKey(typed, searcher, scope);
  for (const Option& option : PromptCommands()) {
    if (!has_name) lines.push_back(CommandOf(option) + " ");
    if (!has_name) continue;
    for (const std::string_view choice : option.Choices())
      lines.push_back(absl::StrFormat("%s %s", CommandOf(option), choice));
  }
  std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(typed); });
  return lines;
}

}  // namespace docsim::cli
