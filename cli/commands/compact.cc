#include "cli/commands/commands.h"
#include "cli/render/progress.h"
#include "cli/usage/flags.h"
#include "docsim/maintenance.h"

namespace docsim::cli {
namespace {

absl::Status RunCompact(const Arguments& arguments, Console& console) {
  Progress progress("Compacting", console);
  CompactOptions options{.work = progress.Track(arguments.threads()), .memory = arguments.memory()};
  RETURN_IF_ERROR(ReadWait(arguments, options.wait));
  RETURN_IF_ERROR(Compact(arguments.operands()[0], options));
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  const Stats stats = searcher.stats();
  if (arguments.json()) {
    JsonLine(console.buffer()).Count("documents", stats.documents).Count("bytes", stats.bytes);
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
          .flags = {kWait},
          .examples = {{"Erase for good", "docsim remove news a17 && docsim compact news"}},
          .run = RunCompact};
}

}  // namespace docsim::cli
