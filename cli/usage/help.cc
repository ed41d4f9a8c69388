#include "cli/usage/help.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "cli/render/text.h"

namespace docsim::cli {
namespace {

constexpr size_t kHelpColumns = 80;

void PrintHeading(std::string_view heading, Console& console) {
  console.Line("");
  console.Line(heading, Style::kBold);
}

void PrintEntry(std::string_view name, size_t name_width, std::string_view help, Console& console) {
  std::string margin = absl::StrFormat("  %-*s  ", static_cast<int>(name_width), name);
  for (const std::string& line : Wrap(help, kHelpColumns - margin.size())) {
    console.Append(margin, Style::kAccent);
    console.Line(line);
    margin.assign(margin.size(), ' ');
  }
}

void PrintExamples(std::span<const Example> examples, Console& console) {
  PrintHeading("Examples", console);
  for (const Example& example : examples) {
    console.Line(absl::StrFormat("  # %s", example.purpose), Style::kDim);
    console.Line(absl::StrFormat("  %s", example.line));
  }
}

std::string WithPlaceholder(const Option& option) {
  return absl::StrFormat("%s %s", FlagOf(option), option.placeholder);
}

}  // namespace

std::string_view Version() { return DOCSIM_VERSION; }

std::string UsageLine(const Command& command) {
  return absl::StrFormat("docsim %s %s%s[flags]", command.name, command.operands,
                         command.operands.empty() ? "" : " ");
}

void PrintOverview(std::span<const Command> commands, Console& console) {
  console.Line(absl::StrFormat("docsim %s: %s", Version(), kTagline));
  PrintHeading("Usage", console);
  console.Line("  docsim COMMAND [arguments] [flags]");
  PrintHeading("Commands", console);
  size_t width = 0;
  for (const Command& command : commands) width = std::max(width, command.name.size());
  for (const Command& command : commands) PrintEntry(command.name, width, command.summary, console);
  PrintExamples(
      {{{"Make an index", "docsim add news articles.csv"},
        {"Find what is like a text", "docsim query news --text \"storm floods the coast\""},
        {"See a command's flags", "docsim query --help"}}},
      console);
}

void PrintHelp(const Command& command, Console& console) {
  console.Line(absl::StrFormat("%s.", command.summary));
  PrintHeading("Usage", console);
  console.Line("  " + UsageLine(command));
  if (!command.details.empty()) console.Line("");
  for (const std::string& line : Wrap(command.details, kHelpColumns)) console.Line(line);
  PrintHeading("Flags", console);
  size_t width = 0;
  for (const Option& option : command.options)
    width = std::max(width, WithPlaceholder(option).size());
  for (const Option& option : command.options) {
    PrintEntry(WithPlaceholder(option), width, Describe(option), console);
  }
  PrintExamples(command.examples, console);
}

std::string ChoicesOf(const Option& option, std::string_view separator) {
  std::string text;
  for (const std::string_view choice : option.Choices())
    text.append(text.empty() ? "" : separator).append(choice);
  return text;
}

std::string Describe(const Option& option) {
  std::string text(option.help);
  if (option.choices != nullptr) {
    text += ". Values: " + ChoicesOf(option, ", ");
    if (TakesPath(option)) text += ", or a file";
  }
  if (option.is_repeatable()) text += ". Repeatable";
  return text;
}

}  // namespace docsim::cli
