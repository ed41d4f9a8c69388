#include <algorithm>

#include "cli/commands/commands.h"
#include "cli/render/csv.h"
#include "cli/render/hits.h"
#include "cli/render/progress.h"
#include "cli/usage/flags.h"
#include "docsim/jobs.h"

namespace docsim::cli {
namespace {

constexpr Flag kShard{"--shard", "I/N", "Do only part I of N, counted from 1"};

absl::StatusOr<Shard> ParseShard(std::string_view text) {
  const size_t slash = text.find('/');
  const auto count = ParseCount("N", text.substr(slash + 1), 1, UINT32_MAX);
  const auto number = ParseCount("I", text.substr(0, slash), 1, count.value_or(0));
  if (slash == std::string_view::npos || !count.ok() || !number.ok()) {
    return UsageError("--shard needs I/N with I from 1 to N, such as 1/4, not \"%s\"", text);
  }
  return Shard{static_cast<uint32_t>(*number), static_cast<uint32_t>(*count)};
}

void AppendCsvHeader(const SearchOptions& options, std::string& out) {
  std::vector<std::string> cells = {
      "id", "rank", "neighbor", std::string(ScoreName(options.measure)), "title", "label"};
  for (const std::string& key : ExtraFields(options)) {
    cells.push_back(std::ranges::count(cells, key) > 0 ? "fields." + key : key);
  }
  AppendCsvRow(cells, out);
}

void AppendCsvHits(std::string_view id, std::span<const Hit> hits, const SearchOptions& options,
                   std::string& out) {
  const std::vector<std::string> fields = ExtraFields(options);
  size_t rank = 0;
  for (const Hit& hit : hits) {
    std::vector<std::string> cells = {
        std::string(id),      std::to_string(++rank), hit.id,
        CsvNumber(hit.score), hit.title.value_or(""), hit.label.value_or("")};
    for (const std::string& key : fields) cells.push_back(FieldValue(hit, key));
    AppendCsvRow(cells, out);
  }
}

absl::Status RunNeighbors(const Arguments& arguments, Console& console) {
  RETURN_IF_ERROR(arguments.Exclusive(kCsv, {kJson, kExplain}));
  ASSIGN_OR_RETURN(const SearchOptions options, ReadSearchOptions(arguments));
  ASSIGN_OR_RETURN(const std::optional<Shard> shard, arguments.Parsed(kShard, ParseShard));
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  WarnOf(searcher, options.where, console);
  const bool csv = arguments.Has(kCsv);
  const bool json = arguments.json() || !console.is_terminal();
  if (csv) AppendCsvHeader(options, console.buffer());
  const auto print = [&](std::string_view id, std::span<const Hit> hits) {
    if (csv) {
      AppendCsvHits(id, hits, options, console.buffer());
    } else if (json) {
      AppendHits(hits, options, JsonLine(console.buffer()).String("id", id));
    } else {
      console.Line(id, Style::kBold);
      PrintHits(hits, options, console);
      console.Line("");
    }
    return console.FlushIfFull();
  };
  Progress progress("Searching", console);
  return Neighbors(searcher, options, shard.value_or(Shard()), print,
                   progress.Track(arguments.threads()));
}

}  // namespace

Command NeighborsCommand() {
  return {
      .name = "neighbors",
      .operands = "INDEX",
      .summary = "List the nearest documents of every document",
      .details =
          "Into a file or a pipe it prints JSON Lines, or with --csv one row for each hit. "
          "The parts that --shard gives, in order, make up the whole.",
      .flags = {kK, kMeasure, kWeighting, kMinScore, kMaxDistance, kWhere, kFields, kExplain,
                kShard, kCsv},
      .examples = {{"Five related items for each", "docsim neighbors news -k 5 > related.jsonl"},
                   {"A quarter of the work", "docsim neighbors news --shard 1/4 --csv > 1.csv"}},
      .run = RunNeighbors};
}

}  // namespace docsim::cli
