#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/csv.h"
#include "cli/render/progress.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/document.h"
#include "docsim/jobs.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "docsim/work.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

constexpr Option kPairs{.name = "pairs", .help = "List each pair with its score, not groups"};

absl::Status PrintPairs(const Searcher& searcher, const DuplicateOptions& options, const Work& work,
                        const Arguments& arguments, Console& console) {
  const bool csv = arguments.Has(kCsv);
  const bool json = arguments.json();
  if (csv) AppendCsvRow({{"a", "b", "score"}}, console.buffer());
  const auto print = [&](std::string_view a, std::string_view b, double score) {
    if (csv) {
      AppendCsvRow({{std::string(a), std::string(b), CsvNumber(score)}}, console.buffer());
    } else if (json) {
      service::JsonLine(console.buffer()).String("a", a).String("b", b).Number("score", score);
    } else {
      console.Line(absl::StrFormat("%.3f  %s  %s", score, a, b));
    }
    return console.FlushIfFull();
  };
  return DuplicatePairs(searcher, options, print, work);
}

absl::Status PrintGroup(const Searcher& searcher, size_t number, std::span<const std::string> ids,
                        Console& console) {
  console.Line(absl::StrFormat("Group %d: %s", number, Counted(ids.size(), "document")),
               Style::kBold);
  Table table({{}, {}});
  for (const std::string& id : ids) {
    ASSIGN_OR_RETURN(const Document document, searcher.Get(id));
    table.AddRow({"  " + id, document.title.value_or("")});
  }
  table.Print(console);
  return absl::OkStatus();
}

absl::Status RunDuplicates(const Arguments& arguments, Console& console) {
  RETURN_IF_ERROR(arguments.Exclusive(kCsv, {kJson}));
  const DuplicateOptions options = arguments.options().ForDuplicates();
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  WarnOf(searcher, options.where, console);
  Progress progress("Comparing", console);
  const Work work = progress.Track(arguments.options().threads);
  if (arguments.Has(kPairs)) return PrintPairs(searcher, options, work, arguments, console);

  ASSIGN_OR_RETURN(const auto groups, DuplicateGroups(searcher, options, work));
  if (arguments.Has(kCsv)) {
    AppendCsvRow({{"group", "id"}}, console.buffer());
  } else if (groups.empty() && !arguments.json()) {
    console.Line(absl::StrFormat("No two documents score %g or more.", options.min_score));
  }
  size_t number = 0;
  for (const std::vector<std::string>& ids : groups) {
    ++number;
    if (arguments.Has(kCsv)) {
      for (const std::string& id : ids) {
        AppendCsvRow({{std::to_string(number), id}}, console.buffer());
      }
    } else if (arguments.json()) {
      service::JsonLine(console.buffer()).Strings("ids", ids);
    } else {
      RETURN_IF_ERROR(PrintGroup(searcher, number, ids, console));
    }
    RETURN_IF_ERROR(console.FlushIfFull());
  }
  return absl::OkStatus();
}

}  // namespace

Command DuplicatesCommand() {
  return {
      .name = "duplicates",
      .operands = "INDEX",
      .summary = "Find documents that are nearly the same",
      .details = "No pair at or above the score is missed. A group is all that such pairs join.",
      .options = service::Join(service::kDuplicateOptions, kPairs, kCsv),
      .examples = {{"Groups of repeated stories", "docsim duplicates news"},
                   {"Looser pairs, for a spreadsheet",
                    "docsim duplicates news --min-score 0.7 --pairs --csv > pairs.csv"}},
      .run = RunDuplicates};
}

}  // namespace docsim::cli
