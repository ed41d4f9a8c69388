#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/progress.h"
#include "cli/render/summary.h"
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
#include "service/replies.h"

namespace docsim::cli {
namespace {

constexpr Option kStream{.name = "stream",
                         .help = "Commit records as they arrive, and acknowledge each"};

absl::Status AddAtOnce(const Arguments& arguments, Console& console) {
  const service::Options& given = arguments.options();
  ASSIGN_OR_RETURN(DocumentReader reader, OpenRecords(arguments, given.input));
  ASSIGN_OR_RETURN(Writer writer,
                   Writer::Open(arguments.operands()[0], given.ForWriter(/*create=*/true)));

  Progress progress("Adding", console);
  AddAllOptions options{.add = given.add};
  options.progress = progress.TrackReading();
  Progress comparing("Comparing", console);
  options.comparing = comparing.Track(given.threads).progress;
  uint64_t bad = 0;
  options.on_bad = SkipBadRecords(arguments, bad, console);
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

  PrintWarnings(summary, reader.report(), console);
  console.buffer() += similar;
  if (arguments.json()) {
    service::JsonLine json(console.buffer());
    service::AppendSummary(summary, bad, json);
    if (reader.report().records) json.String("records", *reader.report().records);
  } else {
    PrintSummary("Added", summary, bad, reader.report(), console);
  }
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
          "A PATH is a CSV, TSV, JSON Lines, JSON, text, Markdown or HTML file, compressed or not, "
          "a folder "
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
