#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/progress.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/maintenance.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

absl::Status RunCompact(const Arguments& arguments, Console& console) {
  Progress progress("Compacting", console);
  const service::Options& given = arguments.options();
  RETURN_IF_ERROR(
      Compact(arguments.operands()[0], given.ForCompact(progress.Track(given.threads))));
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  const Stats stats = searcher.stats();
  if (arguments.json()) {
    service::JsonLine(console.buffer())
        .Count("documents", stats.documents)
        .Count("bytes", stats.bytes);
  } else {
    console.Line(absl::StrFormat("Compacted. The index holds %s in %s.",
                                 Counted(stats.documents, "document"), ByteSize(stats.bytes)));
  }
  return absl::OkStatus();
}

}  // namespace

Command CompactCommand() {
  return {.name = "compact",
          .operands = "INDEX",
          .summary = "Reclaim space and erase removed text from the files",
          .details = "An index does this bit by bit as it changes. This command does it all now.",
          .options = {service::kWait},
          .examples = {{"Erase for good", "docsim remove news a17 && docsim compact news"}},
          .run = RunCompact};
}

}  // namespace docsim::cli
