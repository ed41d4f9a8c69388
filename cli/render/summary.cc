#include "cli/render/summary.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/render/text.h"
#include "docsim/message.h"

namespace docsim::cli {
namespace {

std::string DescribeColumns(const InputReport& report) {
  const auto& columns = report.columns;
  std::vector<std::string> parts;
  if (report.records)
    parts.push_back("records from " +
                    (*report.records == "*" ? "the whole object" : *report.records));
  if (columns.id) parts.push_back("id from " + *columns.id);
  if (!columns.text.empty()) parts.push_back("text from " + absl::StrJoin(columns.text, " + "));
  if (columns.title) parts.push_back("title from " + *columns.title);
  if (columns.label) parts.push_back("label from " + *columns.label);
  return absl::StrJoin(parts, ", ");
}

}  // namespace

void PrintSummary(const char* verb, const CommitSummary& summary, uint64_t bad,
                  const InputReport& report, Console& console) {
  std::string line = absl::StrFormat("%s %s", verb, Counted(summary.added, "document"));
  for (const auto& [count, what] : {std::pair{summary.replaced, "replaced"},
                                    {summary.unchanged, "unchanged"},
                                    {summary.removed, "removed"},
                                    {summary.skipped, "skipped as similar"},
                                    {bad, "skipped as bad"},
                                    {summary.empty, "without terms"}}) {
    if (count > 0) absl::StrAppendFormat(&line, ", %s %s", Thousands(count), what);
  }
  console.Line(absl::StrFormat("%s. The index holds %s.", line, Thousands(summary.documents)));
  const std::string used = DescribeColumns(report);
  if (!used.empty()) console.Line("Columns: " + used, Style::kDim);
}

void PrintWarnings(const CommitSummary& summary, const InputReport& report, Console& console) {
  for (const std::string& warning : report.warnings) console.Warn(warning);
  for (const Message& warning : summary.warnings) console.Warn(warning);
}

void PrintRemoval(uint64_t removed, uint64_t left, bool dry_run, Console& console) {
  const std::string count = Counted(removed, "document");
  console.Line(dry_run
                   ? absl::StrFormat("Would remove %s and leave %s. Nothing was changed.", count,
                                     Thousands(left))
                   : absl::StrFormat("Removed %s. The index holds %s.", count, Thousands(left)));
}

}  // namespace docsim::cli
