#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/progress.h"
#include "cli/render/stats.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/maintenance.h"
#include "docsim/message.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

absl::Status RunReindex(const Arguments& arguments, Console& console) {
  const service::Options& given = arguments.options();
  Progress progress("Reindexing", console);
  ASSIGN_OR_RETURN(const auto warnings, Reindex(arguments.operands()[0], given.settings,
                                                given.ForCompact(progress.Track(given.threads))));
  for (const Message& warning : warnings) console.Warn(warning);
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  return PrintStats(searcher, arguments.json(), console);
}

}  // namespace

Command ReindexCommand() {
  return {.name = "reindex",
          .operands = "INDEX",
          .summary = "Change the settings, and index every document afresh",
          .details =
              "Settings that are not named stay. It is one commit, so readers go on meanwhile, and "
              "a failure changes nothing.",
          .options = service::Join(service::kSettingOptions, service::kWait),
          .examples = {{"Stems, and titles that count twice",
                        "docsim reindex news --stem english --weight title=2"},
                       {"Add tags, and drop others",
                        "docsim reindex films --tags genres=3 --tags cast=0"}},
          .run = RunReindex};
}

}  // namespace docsim::cli
