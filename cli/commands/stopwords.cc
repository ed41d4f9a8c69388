#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

absl::Status RunStopwords(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const Settings settings, ChosenSettings(arguments));
  const service::Texts words = StopWordsOf(settings);
  if (arguments.json()) {
    service::JsonLine(console.buffer()).Strings("stop_words", words);
  } else {
    for (const auto& word : words) console.Line(word);
  }
  return absl::OkStatus();
}

}  // namespace

Command StopwordsCommand() {
  return {.name = "stopwords",
          .operands = "[INDEX]",
          .min_operands = 0,
          .summary = "List the words that are left out",
          .details = "With an index, its settings are used. The output suits --stop-words.",
          .options = {service::kPreset, service::kStopWords},
          .examples = {{"A list to edit", "docsim stopwords > words.txt"},
                       {"Those of an index", "docsim stopwords news"}},
          .run = RunStopwords};
}

}  // namespace docsim::cli
