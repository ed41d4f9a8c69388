#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/csv.h"
#include "cli/render/hits.h"
#include "cli/render/progress.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/jobs.h"
#include "docsim/json.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"
#include "service/replies.h"

namespace docsim::cli {
namespace {

constexpr Option kKeyed{
    .name = "keyed",
    .help = "Print one JSON object with the hits under each id, as a site loads it"};

void AppendCsvHeader(const SearchOptions& options, std::string& out) {
  std::vector<std::string> cells = {
      "id", "rank", "neighbor", std::string(service::ScoreName(options.measure)), "title", "label"};
  if (options.recent) cells.emplace_back("similarity");
  for (const std::string& key : ExtraFields(options)) {
    cells.push_back(std::ranges::contains(cells, key) ? "fields." + key : key);
  }
  AppendCsvRow(cells, out);
}

void AppendCsvHits(std::string_view id, std::span<const Hit> hits, const SearchOptions& options,
                   std::string& out) {
  const std::vector<std::string> fields = ExtraFields(options);
  size_t rank = options.offset;
  for (const Hit& hit : hits) {
    std::vector<std::string> cells = {
        std::string(id),      std::to_string(++rank), hit.id,
        CsvNumber(hit.score), hit.title.value_or(""), hit.label.value_or("")};
    if (hit.similarity) cells.push_back(CsvNumber(*hit.similarity));
    for (const std::string& key : fields) cells.push_back(FieldValue(hit, key));
    AppendCsvRow(cells, out);
  }
}

// A line for each id, so that a data file changes little when few hits do.
void AppendKeyedHits(std::string_view id, std::span<const Hit> hits, const SearchOptions& options,
                     bool is_first, std::string& out) {
  std::string line;
  {
    service::JsonLine json(line);
    service::AppendHits(hits, options, json);
  }
  out += is_first ? "{\n" : ",\n";
  AppendJsonString(id, out);
  out.append(line, line.find(':'), line.rfind('}') - line.find(':'));
}

absl::Status RunNeighbors(const Arguments& arguments, Console& console) {
  RETURN_IF_ERROR(arguments.Exclusive(kCsv, {kJson, kKeyed, service::kExplain}));
  const SearchOptions& options = arguments.options().search;

  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  WarnOf(searcher, options, console);
  MissingValues missing(options);
  RETURN_IF_ERROR(missing.AddAll(searcher));
  if (const auto advice = missing.Advice()) console.Warn(*advice);
  const bool csv = arguments.Has(kCsv);
  const bool json = arguments.json() || !console.is_terminal();
  if (csv) AppendCsvHeader(options, console.buffer());
  bool is_first = true;
  const auto print = [&](std::string_view id, std::span<const Hit> hits) {
    if (csv) {
      AppendCsvHits(id, hits, options, console.buffer());
    } else if (arguments.Has(kKeyed)) {
      AppendKeyedHits(id, hits, options, std::exchange(is_first, false), console.buffer());
    } else if (json) {
      service::AppendHits(hits, options, service::JsonLine(console.buffer()).String("id", id));
    } else {
      console.Line(id, Style::kBold);
      PrintHits(hits, options, console);
      console.Line("");
    }
    return console.FlushIfFull();
  };
  Progress progress("Searching", console);
  RETURN_IF_ERROR(Neighbors(searcher, options, arguments.options().shard, print,
                            progress.Track(arguments.options().threads)));
  if (arguments.Has(kKeyed)) console.buffer() += is_first ? "{}\n" : "\n}\n";
  return absl::OkStatus();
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
      .options = service::Join(service::kSearchOptions, service::kShard, kCsv, kKeyed),
      .examples = {{"Five related items for each", "docsim neighbors news -k 5 > related.jsonl"},
                   {"A data file for a site",
                    "docsim neighbors site -k 5 --keyed --fields date > related.json"},
                   {"A quarter of the work", "docsim neighbors news --shard 1/4 --csv > 1.csv"}},
      .run = RunNeighbors};
}

}  // namespace docsim::cli
