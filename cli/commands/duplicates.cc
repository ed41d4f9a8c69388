#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/copies.h"
#include "cli/render/progress.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/jobs.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "docsim/work.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

absl::Status RunDuplicates(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const Form form, ChosenForm(arguments));
  const DuplicateOptions options = arguments.options().ForDuplicates();
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  WarnOf(searcher, options.where, console);
  ASSIGN_OR_RETURN(CopyPrinter printer,
                   CopyPrinter::Create(searcher, arguments.options().search.fields, form, console));
  Progress progress("Comparing", console);
  const Work work = progress.Track(arguments.options().threads);
  if (arguments.Has(kPairs)) {
    printer.StartPairs("a", "b");
    return DuplicatePairs(searcher, options, std::bind_front(&CopyPrinter::PrintPair, &printer),
                          work);
  }
  ASSIGN_OR_RETURN(const auto groups, DuplicateGroups(searcher, options, work));
  if (groups.empty() && form == Form::kForPeople)
    console.Line(absl::StrFormat("No two documents score %g or more.", options.min_score));
  printer.StartGroups();
  for (const std::vector<std::string>& ids : groups) RETURN_IF_ERROR(printer.PrintGroup(ids));
  return absl::OkStatus();
}

}  // namespace

Command DuplicatesCommand() {
  return {
      .name = "duplicates",
      .operands = "INDEX",
      .summary = "Find documents that are nearly the same",
      .details = "No pair at or above the score is missed. A group is all that such pairs join.",
      .options = service::Join(service::kDuplicateOptions, service::kFields, kPairs, kCsv),
      .examples =
          {{"Groups of repeated stories", "docsim duplicates news"},
           {"Looser pairs, for a spreadsheet",
            "docsim duplicates news --min-score 0.7 --pairs --fields title --csv > pairs.csv"}},
      .run = RunDuplicates};
}

}  // namespace docsim::cli
