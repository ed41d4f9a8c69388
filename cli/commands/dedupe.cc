#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/copies.h"
#include "cli/render/progress.h"
#include "cli/render/summary.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/dedupe.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "docsim/writer.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

void PrintDedupeSummary(uint64_t removed, uint64_t left, bool dry_run, Form form,
                        Console& console) {
  if (form == Form::kJson) {
    service::JsonLine json(console.buffer());
    json.Count("removed", removed).Count("documents", left);
    if (dry_run) json.True("dry_run");
  } else if (form == Form::kForPeople) {
    PrintRemoval(removed, left, dry_run, console);
  }
}

absl::Status RunDedupe(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const Form form, ChosenForm(arguments));
  const service::Options& given = arguments.options();
  const DuplicateOptions options = given.ForDuplicates();
  std::optional<Writer> writer;
  if (!given.dry_run) {
    ASSIGN_OR_RETURN(writer,
                     Writer::Open(arguments.operands()[0], given.ForWriter(/*create=*/false)));
  }
  ASSIGN_OR_RETURN(const Searcher before, writer ? writer->Base() : OpenSearcher(arguments));
  WarnOf(before, options.where, console);
  ASSIGN_OR_RETURN(CopyPrinter printer,
                   CopyPrinter::Create(before, given.search.fields, form, console));
  Progress progress("Comparing", console);
  const Work work = progress.Track(given.threads);
  ASSIGN_OR_RETURN(const std::vector<Copy> copies,
                   writer ? RemoveCopies(*writer, options, given.preference, work)
                          : ListCopies(before, options, given.preference, work));
  if (writer) RETURN_IF_ERROR(writer->Commit().status());

  if (form == Form::kForPeople && !copies.empty())
    console.Line("Each copy, and under it the document that stays:", Style::kDim);
  printer.StartPairs("id", "similar_to");
  for (const Copy& copy : copies)
    RETURN_IF_ERROR(printer.PrintPair(copy.id, copy.similar_to, copy.score));
  PrintDedupeSummary(copies.size(), before.stats().documents - copies.size(), given.dry_run, form,
                     console);
  return absl::OkStatus();
}

}  // namespace

Command DedupeCommand() {
  return {.name = "dedupe",
          .operands = "INDEX",
          .summary = "Remove documents that are nearly the same as one that stays",
          .details =
              "It walks the documents in order of preference. A chain of likenesses removes "
              "nothing, and a document whose text has no terms always stays.",
          .options = service::Join(service::kDuplicateOptions, service::kPreference,
                                   service::kDryRun, service::kFields, kCsv, service::kWait),
          .examples = {{"See what would go", "docsim dedupe news --dry-run"},
                       {"Keep the newest of each story", "docsim dedupe news --keep max:date"}},
          .run = RunDedupe};
}

}  // namespace docsim::cli
