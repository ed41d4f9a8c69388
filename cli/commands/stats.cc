

#include "absl/status/status.h"

#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/stats.h"

#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/searcher.h"

#include "docsim/status_macros.h"

namespace docsim::cli {
namespace {

absl::Status RunStats(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  return PrintStats(searcher, arguments.json(), console);
}

}  // namespace

Command StatsCommand() {
  return {.name = "stats",
          .operands = "INDEX",
          .summary = "Show the size, keys and settings of an index",
          .examples = {{"For a script", "docsim stats news --json"}},
          .run = RunStats};
}

}  // namespace docsim::cli
