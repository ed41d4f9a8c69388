#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/progress.h"
#include "cli/render/summary.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/input.h"
#include "docsim/status_macros.h"
#include "docsim/sync.h"
#include "docsim/writer.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"
#include "service/replies.h"

namespace docsim::cli {
namespace {

constexpr Option kPart =
    service::kWhere.WithHelp("The input stands only for the documents that meet this");

void PrintPlan(const SyncSummary& summary, Console& console) {
  for (const auto& [verb, ids] : {std::pair{"add ", &summary.added_ids},
                                  {"replace ", &summary.replaced_ids},
                                  {"remove ", &summary.removed_ids}}) {
    for (const std::string& id : *ids) console.Line(verb + id);
  }
  const CommitSummary& counts = summary.counts;
  console.Line(
      absl::StrFormat("Would add %s, replace %s, remove %s and leave %s. Nothing was changed.",
                      Thousands(summary.added_ids.size()), Thousands(summary.replaced_ids.size()),
                      Thousands(counts.removed), Counted(counts.documents, "document")));
}

absl::Status RunSync(const Arguments& arguments, Console& console) {
  const service::Options& given = arguments.options();
  ASSIGN_OR_RETURN(DocumentReader reader, OpenRecords(arguments, given.input));
  ASSIGN_OR_RETURN(Writer writer,
                   Writer::Open(arguments.operands()[0], given.ForWriter(/*create=*/true)));
  uint64_t bad = 0;
  ASSIGN_OR_RETURN(Syncer syncer,
                   Syncer::Open(std::move(writer), {given.search.where, given.dry_run,
                                                    SkipBadRecords(arguments, bad, console)}));
  Progress progress("Syncing", console);
  RETURN_IF_ERROR(syncer.AddAll(reader, progress.TrackReading()));
  ASSIGN_OR_RETURN(const SyncSummary summary, std::move(syncer).Finish());

  PrintWarnings(summary.counts, reader.report(), console);
  if (!arguments.json()) {
    given.dry_run ? PrintPlan(summary, console)
                  : PrintSummary("Added", summary.counts, bad, reader.report(), console);
    return absl::OkStatus();
  }
  service::JsonLine json(console.buffer());
  service::AppendSummary(summary.counts, bad, json).Count("removed", summary.counts.removed);
  if (reader.report().records) json.String("records", *reader.report().records);
  if (given.dry_run)
    json.True("dry_run")
        .Strings("ids", summary.removed_ids)
        .Strings("added_ids", summary.added_ids)
        .Strings("replaced_ids", summary.replaced_ids);
  return absl::OkStatus();
}

}  // namespace

Command SyncCommand() {
  std::vector<Option> reading(service::kRecordOptions.begin(), service::kRecordOptions.end());
  std::erase_if(reading, [](const Option& option) { return option.name == service::kLimit.name; });
  return {.name = "sync",
          .operands = "INDEX PATH...",
          .min_operands = 2,
          .max_operands = kAnyNumber,
          .summary = "Make the index equal to the input, creating it if need be",
          .details =
              "Paths are read as add reads them. In one commit, each record replaces the document "
              "with its id, and documents that the input lacks are removed. "
              "A missing, unreadable or empty input changes nothing.",
          .options = service::Join(kPart, service::kDryRun, reading, service::kReplace,
                                   service::kSkipBad, service::kSettingOptions, service::kWait),
          .examples = {{"A site's pages, after each edit", "docsim sync site content"},
                       {"One of several sources",
                        "docsim sync news wire.csv --set source=wire --where source=wire"}},
          .run = RunSync};
}

}  // namespace docsim::cli
