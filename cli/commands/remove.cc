#include <string>
#include <vector>

#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/summary.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "docsim/writer.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

absl::Status DryRun(const Arguments& arguments, const Removal& removal, Console& console) {
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  ASSIGN_OR_RETURN(const Removed removed, PreviewRemoval(searcher, removal));
  for (const std::string& warning : removed.warnings) console.Warn(warning);
  const std::vector<std::string>& ids = removed.ids;
  const uint64_t left = searcher.stats().documents - ids.size();
  if (arguments.json()) {
    service::JsonLine(console.buffer())
        .Count("removed", ids.size())
        .Count("documents", left)
        .True("dry_run")
        .Strings("ids", ids);
  } else {
    for (const std::string& id : ids) console.Line(id);
    PrintRemoval(ids.size(), left, /*dry_run=*/true, console);
  }
  return absl::OkStatus();
}

absl::Status RunRemove(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const Removal removal, ChosenDocuments(arguments, "remove"));
  const service::Options& given = arguments.options();
  if (given.dry_run) return DryRun(arguments, removal, console);

  ASSIGN_OR_RETURN(Writer writer,
                   Writer::Open(arguments.operands()[0], given.ForWriter(/*create=*/false)));
  ASSIGN_OR_RETURN(const Removed removed, RemoveAll(writer, removal));
  for (const std::string& warning : removed.warnings) console.Warn(warning);
  ASSIGN_OR_RETURN(const CommitSummary summary, writer.Commit());
  if (arguments.json()) {
    service::JsonLine(console.buffer())
        .Count("removed", summary.removed)
        .Count("documents", summary.documents);
  } else {
    PrintRemoval(summary.removed, summary.documents, /*dry_run=*/false, console);
  }
  return absl::OkStatus();
}

}  // namespace

Command RemoveCommand() {
  return {.name = "remove",
          .operands = "INDEX [ID...]",
          .max_operands = kAnyNumber,
          .summary = "Remove documents by id or by condition",
          .details = "All of them are removed, or none. Put -- before ids that start with a dash.",
          .options = {service::kWhere, service::kDryRun, service::kMissingOk, service::kWait},
          .examples = {{"Two documents", "docsim remove news a17 a18"},
                       {"See what has expired",
                        "docsim remove news --where \"date<2025-01-01\" --dry-run"}},
          .run = RunRemove};
}

}  // namespace docsim::cli
