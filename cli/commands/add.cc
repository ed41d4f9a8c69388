#include "absl/strings/str_join.h"
#include "cli/commands/commands.h"
#include "cli/render/progress.h"
#include "cli/session/stream.h"
#include "cli/usage/flags.h"

namespace docsim::cli {
namespace {

constexpr Flag kReplace{"--replace", "",
                        "Let a record take the place of the one with its id, whole"};
constexpr Flag kSkipBad{"--skip-bad", "", "List bad records and add the rest"};
constexpr Flag kStream{"--stream", "", "Commit records as they arrive, and acknowledge each"};
constexpr Flag kUnlessSimilar{"--unless-similar", "SCORE",
                              "Skip a new record whose cosine with one that is kept reaches this"};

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

absl::Status AddAtOnce(const Arguments& arguments, DocumentReader& reader,
                       const WriterOptions& writer_options, const AddOptions& add,
                       Console& console) {
  ASSIGN_OR_RETURN(Writer writer, Writer::Open(arguments.operands()[0], writer_options));
  Progress progress("Adding", console);
  AddAllOptions options{.add = add};
  options.progress = [&](uint64_t records, const InputReport& report) {
    progress.Update(records, report.bytes_read, report.bytes_total);
    return true;
  };
  Progress comparing("Comparing", console);
  options.comparing = comparing.Track(arguments.threads()).progress;
  uint64_t bad = 0;
  if (arguments.Has(kSkipBad)) {
    options.on_bad = [&](const absl::Status& status) {
      ++bad;
      console.Warn(absl::StrFormat("skipped: %s", status.message()));
    };
  }
  std::string similar;  // held back, since it is true only once the commit succeeds
  options.on_similar = [&](std::string_view id, const AddOutcome& outcome) {
    if (arguments.json()) {
      JsonLine(similar)
          .String("id", id)
          .String("similar_to", outcome.similar_to)
          .Number("score", outcome.score);
    } else {
      similar += Inert(DescribeOutcome(id, outcome)) + "\n";
    }
  };
  RETURN_IF_ERROR(AddAll(reader, writer, options));
  ASSIGN_OR_RETURN(const CommitSummary summary, writer.Commit());

  for (const std::string& warning : reader.report().warnings) console.Warn(warning);
  console.buffer() += similar;
  if (!arguments.json()) {
    PrintSummary(summary, bad, reader.report().columns, console);
    return absl::OkStatus();
  }
  JsonLine(console.buffer())
      .Count("added", summary.added)
      .Count("replaced", summary.replaced)
      .Count("unchanged", summary.unchanged)
      .Count("skipped", summary.skipped + bad)
      .Count("empty", summary.empty)
      .Count("documents", summary.documents);
  return absl::OkStatus();
}

absl::Status RunAdd(const Arguments& arguments, Console& console) {
  WriterOptions writer{
      .create = true, .threads = arguments.threads(), .memory = arguments.memory()};
  ASSIGN_OR_RETURN(writer.settings, ReadSettings(arguments));
  if (arguments.Has(kStream)) writer.wait = writer.wait.max();
  RETURN_IF_ERROR(ReadWait(arguments, writer.wait));
  AddOptions add{.replace = arguments.Has(kReplace)};
  ASSIGN_OR_RETURN(add.unless_similar, arguments.Amount(kUnlessSimilar));
  if (add.unless_similar && (*add.unless_similar == 0 || *add.unless_similar > 1)) {
    return UsageError("--unless-similar needs a score above 0 and at most 1, such as 0.9");
  }
  ASSIGN_OR_RETURN(InputOptions input, ReadRecordOptions(arguments));
  const std::vector<std::string>& operands = arguments.operands();
  if (arguments.Has(kStream) && !input.format && operands.size() == 2 && operands[1] == "-") {
    input.format = Format::kJsonl;
  }
  if (arguments.Has(kStream)) input.stream_folder = operands[0];
  ASSIGN_OR_RETURN(DocumentReader reader, OpenRecords(arguments, std::move(input)));
  if (!arguments.Has(kStream)) return AddAtOnce(arguments, reader, writer, add, console);
  return RunStream(std::move(reader),
                   {operands[0], writer, add, arguments.json() || !console.is_terminal()}, console);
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
          "of them, or - for standard input. All of it is added, or none. --preset, --stop-words, "
          "--stem and --ngrams are fixed by the add that creates the index.",
      .flags = {kIdColumn, kTextColumn, kTitleColumn, kLabelColumn, kSet, kFormat, kEncoding,
                kLimit, kReplace, kSkipBad, kUnlessSimilar, kStream, kPreset, kStopWords, kStem,
                kNgrams, kWait},
      .examples = {{"A spreadsheet", "docsim add films films.csv --text plot --title name"},
                   {"A folder, labelled by subfolder", "docsim add notes ~/notes"},
                   {"A live feed, without repeats",
                    "tail -f feed.jsonl | docsim add news - --stream --unless-similar 0.9"}},
      .run = RunAdd};
}

}  // namespace docsim::cli
