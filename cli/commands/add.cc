#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/progress.h"
#include "cli/render/text.h"
#include "cli/session/stream.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "docsim/writer.h"
#include "service/inert.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

constexpr Option kStream{.name = "stream",
                         .help = "Commit records as they arrive, and acknowledge each"};

std::string DescribeColumns(const Columns& columns) {
  std::vector<std::string> parts;
  if (columns.id) parts.push_back("id from " + *columns.id);
  if (!columns.text.empty()) parts.push_back("text from " + absl::StrJoin(columns.text, " + "));
  if (columns.title) parts.push_back("title from " + *columns.title);
  if (columns.label) parts.push_back("label from " + *columns.label);
  return absl::StrJoin(parts, ", ");
}

void PrintSummary(const CommitSummary& summary, uint64_t bad, const Columns& columns,
                  Console& console) {
  std::string line = "Added " + Counted(summary.added, "document");
  for (const auto& [count, what] : {std::pair{summary.replaced, "replaced"},
                                    {summary.unchanged, "unchanged"},
                                    {summary.skipped, "skipped as similar"},
                                    {bad, "skipped as bad"},
                                    {summary.empty, "without terms"}}) {
    if (count > 0) absl::StrAppendFormat(&line, ", %s %s", Thousands(count), what);
  }
  console.Line(absl::StrFormat("%s. The index holds %s.", line, Thousands(summary.documents)));
  const std::string used = DescribeColumns(columns);
  if (!used.empty()) console.Line("Columns: " + used, Style::kDim);
}

absl::Status AddAtOnce(const Arguments& arguments, Console& console) {
  const service::Options& given = arguments.options();
  ASSIGN_OR_RETURN(DocumentReader reader, OpenRecords(arguments, given.input));
  ASSIGN_OR_RETURN(Writer writer,
                   Writer::Open(arguments.operands()[0], given.ForWriter(/*create=*/true)));

  Progress progress("Adding", console);
  AddAllOptions options{.add = given.add};
  options.progress = [&](uint64_t records, const InputReport& report) {
    progress.Update(records, report.bytes_read, report.bytes_total);
    return true;
  };
  Progress comparing("Comparing", console);
  options.comparing = comparing.Track(given.threads).progress;
  uint64_t bad = 0;
  if (given.skip_bad) {
    options.on_bad = [&](const absl::Status& status) {
      ++bad;
      console.Warn(Message("skipped: ", status));
    };
  }
  std::string similar;  // held back, since it is true only once the commit succeeds
  options.on_similar = [&](std::string_view id, const AddOutcome& outcome) {
    if (arguments.json()) {
      service::JsonLine(similar)
          .String("id", id)
          .String("similar_to", outcome.similar_to)
          .Number("score", outcome.score);
    } else {
      similar += service::Inert(DescribeOutcome(id, outcome)) + "\n";
    }
  };
  RETURN_IF_ERROR(AddAll(reader, writer, options));
  ASSIGN_OR_RETURN(const CommitSummary summary, writer.Commit());

  for (const std::string& warning : reader.report().warnings) console.Warn(warning);
  for (const Message& warning : summary.warnings) console.Warn(warning);
  console.buffer() += similar;
  if (!arguments.json()) {
    PrintSummary(summary, bad, reader.report().columns, console);
    return absl::OkStatus();
  }
  service::JsonLine(console.buffer())
      .Count("added", summary.added)
      .Count("replaced", summary.replaced)
      .Count("unchanged", summary.unchanged)
      .Count("skipped", summary.skipped + bad)
      .Count("empty", summary.empty)
      .Count("documents", summary.documents);
  return absl::OkStatus();
}

absl::Status AddAsStream(const Arguments& arguments, Console& console) {
  const service::Options& given = arguments.options();
  const std::vector<std::string>& operands = arguments.operands();
  InputOptions input = given.input;
  if (!input.format && operands.size() == 2 && operands[1] == "-") input.format = Format::kJsonl;
  input.stream_folder = operands[0];
  ASSIGN_OR_RETURN(DocumentReader reader, OpenRecords(arguments, std::move(input)));

  StreamOptions stream{operands[0], given.ForWriter(/*create=*/true), given.add,
                       arguments.json() || !console.is_terminal()};
  if (!given.wait) stream.writer.wait = stream.writer.wait.max();
  return RunStream(std::move(reader), std::move(stream), console);
}

absl::Status RunAdd(const Arguments& arguments, Console& console) {
  return arguments.Has(kStream) ? AddAsStream(arguments, console) : AddAtOnce(arguments, console);
}

}  // namespace

Command AddCommand() {
  return {
      .name = "add",
      .operands = "INDEX PATH...",
      .min_operands = 2,
      .max_operands = kAnyNumber,
      .summary = "Add documents, creating the index if need be",
      .details =
          "A PATH is a CSV, TSV, JSON Lines, JSON, text or HTML file, compressed or not, a folder "
          "of them, or - for standard input. All of it is added, or none. The add that creates the "
          "index chooses its settings, from --preset on, and reindex changes them.",
      .options = service::Join(service::kRecordOptions, service::kAddOptions, kStream,
                               service::kSettingOptions, service::kWait),
      .examples = {{"A spreadsheet", "docsim add films films.csv --text plot --title name"},
                   {"Genres that count three times", "docsim add films films.csv --tags genres=3"},
                   {"A folder, labelled by subfolder", "docsim add notes ~/notes"},
                   {"A live feed, without repeats",
                    "tail -f feed.jsonl | docsim add news - --stream --unless-similar 0.9"}},
      .run = RunAdd};
}

}  // namespace docsim::cli
