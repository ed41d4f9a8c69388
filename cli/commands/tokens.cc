#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"

#include "cli/render/text.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

absl::Status RunTokens(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const std::optional<std::string> text, ReadGivenText(arguments));
  if (!text) return UsageError("tokens needs --text or --file. See `docsim tokens --help`.");
  ASSIGN_OR_RETURN(const Settings settings, ChosenSettings(arguments));
  ASSIGN_OR_RETURN(const std::vector<std::string> terms, Tokens(settings, *text));
  if (arguments.json()) {
    service::JsonLine(console.buffer()).Strings("terms", terms);
  } else {
    for (const std::string& term : terms) console.Line(Legible(term));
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
          .options =
              service::Join(service::kText, kFile, service::kSettingOptions, service::kFileOptions),
          .examples = {{"As an index sees it", "docsim tokens news --text \"It's raining\""},
                       {"Try stemming", "docsim tokens --stem english --text \"running dogs\""}},
          .run = RunTokens};
}

}  // namespace docsim::cli
