#include "cli/commands/commands.h"
#include "cli/usage/flags.h"

namespace docsim::cli {
namespace {

absl::StatusOr<Settings> ChosenSettings(const Arguments& arguments) {
  if (arguments.operands().empty()) {
    ASSIGN_OR_RETURN(const SettingsRequest request, ReadSettings(arguments));
    return Resolve(request);
  }
  for (const Flag& flag : {kPreset, kStopWords, kStem, kNgrams}) {
    if (arguments.Has(flag)) {
      return UsageError("an index has its own settings. Leave out %s, or the index.", flag.name);
    }
  }
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  return searcher.settings();
}

absl::Status RunTokens(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const std::optional<std::string> text, ReadGivenText(arguments));
  if (!text) return UsageError("tokens needs --text or --file. See `docsim tokens --help`.");
  ASSIGN_OR_RETURN(const Settings settings, ChosenSettings(arguments));
  ASSIGN_OR_RETURN(const std::vector<std::string> terms, Tokens(settings, *text));
  if (arguments.json()) {
    JsonLine(console.buffer()).Strings("terms", terms);
  } else {
    for (const std::string& term : terms) console.Line(term);
  }
  return absl::OkStatus();
}

}  // namespace

Command TokensCommand() {
  return {.name = "tokens",
          .operands = "[INDEX]",
          .min_operands = 0,
          .summary = "Show the terms that a text becomes",
          .details = "With an index, its settings are used.",
          .flags = {kText, kFile, kPreset, kStopWords, kStem, kNgrams, kFormat, kEncoding},
          .examples = {{"As an index sees it", "docsim tokens news --text \"It's raining\""},
                       {"Try stemming", "docsim tokens --stem english --text \"running dogs\""}},
          .run = RunTokens};
}

}  // namespace docsim::cli
