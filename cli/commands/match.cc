#include <algorithm>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/csv.h"
#include "cli/render/hits.h"
#include "cli/render/progress.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/matcher.h"
#include "docsim/record.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"
#include "service/replies.h"

namespace docsim::cli {
namespace {

// Both sides of each hit, as a row. A record without a hit keeps a row, as in a left join.
class MatchTable {
 public:
  // `options.fields` become those that the table needs of the index.
  MatchTable(const Searcher& searcher, SearchOptions& options, std::string& out)
      : out_(out),
        header_{"record", "rank", std::string(service::ScoreName(options.measure))},
        first_rank_(options.offset + 1) {
    if (options.recent) header_.emplace_back("similarity");
    figures_ = header_.size();
    std::vector<std::string> keys = {"id", "title", "text"};
    keys.append_range(options.fields);
    options.fields.clear();
    for (const std::string& key : keys) {
      if (std::ranges::contains(keys_, key, &Key::name)) continue;
      const Key& added = keys_.emplace_back(Key{key, searcher.Describe({}, {&key, 1}).status()});
      header_.push_back(std::ranges::contains(header_, key) ? "fields." + key : key);
      if (!added.in_index.ok()) continue;
      header_.push_back("match." + key);
      options.fields.push_back(key);
    }
  }

  // `number` is the record's place in the input.
  void Append(uint64_t number, const Document& record, std::span<const Hit> hits) {
    if (std::exchange(is_empty_, false)) AppendCsvRow(header_, out_);
    for (size_t i = 0; i < std::max<size_t>(hits.size(), 1); ++i) {
      std::vector<std::string> cells = {std::to_string(number)};
      if (!hits.empty()) {
        cells.insert(cells.end(), {std::to_string(first_rank_ + i), CsvNumber(hits[i].score)});
        if (const std::optional<double> plain = hits[i].similarity)
          cells.push_back(CsvNumber(*plain));
      }
      cells.resize(figures_);
      for (Key& key : keys_) {
        const std::optional<Field> own = FindValue(record, key.name);
        key.in_records |= own.has_value();
        cells.push_back(own ? own->value : "");
        if (key.in_index.ok()) cells.push_back(hits.empty() ? "" : FieldValue(hits[i], key.name));
      }
      AppendCsvRow(cells, out_);
    }
  }

  // An error if neither side had one of the keys.
  absl::Status Finish() {
    if (is_empty_) AppendCsvRow(header_, out_);
    for (const Key& key : keys_) {
      if (!absl::IsNotFound(key.in_index) || (!is_empty_ && !key.in_records))
        RETURN_IF_ERROR(key.in_index);
    }
    return absl::OkStatus();
  }

 private:
  struct Key {
    std::string name;
    absl::Status in_index;
    bool in_records = false;
  };

  std::string& out_;
  std::vector<std::string> header_;
  size_t first_rank_;
  size_t figures_ = 0;  // the columns before those of the keys
  std::vector<Key> keys_;
  bool is_empty_ = true;
};

absl::Status RunMatch(const Arguments& arguments, Console& console) {
  RETURN_IF_ERROR(arguments.Exclusive(kCsv, {kJson, service::kExplain}));
  MatchOptions options = arguments.options().ForMatch();
  SearchOptions& search = options.search;
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  WarnOf(searcher, search, console);
  ASSIGN_OR_RETURN(DocumentReader reader, OpenRecords(arguments, arguments.options().input));
  const bool json = arguments.json() || !console.is_terminal();
  std::optional<MatchTable> table;
  if (arguments.Has(kCsv)) table.emplace(searcher, search, console.buffer());
  if (!table && !json) search.fields.emplace_back("text");

  std::deque<uint64_t> numbers;  // of the records that wait for their hits
  Matcher matcher(searcher, options, [&](const Document& record, std::span<const Hit> hits) {
    const uint64_t number = numbers.front();
    numbers.pop_front();
    if (table) {
      table->Append(number, record, hits);
    } else if (json) {
      service::AppendHits(hits, search,
                          service::JsonLine(console.buffer()).String("id", record.id));
    } else {
      constexpr size_t kShownBytes = 60;
      console.Line(
          record.id + "  " +
              record.title.value_or(std::string(WholeCharacters(record.text, kShownBytes))),
          Style::kBold);
      PrintHits(hits, search, console);
      console.Line("");
    }
    return console.FlushIfFull();
  });
  Progress progress("Matching", console);
  uint64_t skipped = 0;
  const auto on_bad = SkipBadRecords(arguments, skipped, console);
  uint64_t records = 0;
  const auto take = [&](absl::StatusOr<Document> record) -> absl::Status {
    ++records;
    if (on_bad && absl::IsInvalidArgument(record.status())) {
      on_bad(record.status());
      return absl::OkStatus();
    }
    RETURN_IF_ERROR(record.status());
    numbers.push_back(records);
    return matcher.Add(*std::move(record));
  };
  RETURN_IF_ERROR(ForEachRecord(reader, progress.TrackReading(), take));
  for (const std::string& warning : reader.report().warnings) console.Warn(warning);
  RETURN_IF_ERROR(matcher.Finish());
  if (const auto advice = matcher.Advice()) console.Warn(*advice);
  return table ? table->Finish() : absl::OkStatus();
}

}  // namespace

Command MatchCommand() {
  return {.name = "match",
          .operands = "INDEX PATH...",
          .min_operands = 2,
          .max_operands = kAnyNumber,
          .summary = "Find the nearest documents of each record in files",
          .details =
              "It reads records as add does, and stores nothing. Into a file or a pipe it prints "
              "JSON Lines, or with --csv a row for each hit that shows both sides.",
          .options = service::Join(service::kSearchOptions, service::kOneToOne, kCsv,
                                   service::kRecordOptions, service::kSkipBad),
          .examples = {{"The best firm for each name",
                        "docsim match firms invoices.csv --text payee -k 1 --csv > linked.csv"},
                       {"No firm twice",
                        "docsim match firms other.csv --text name --one-to-one --min-score 0.6"}},
          .run = RunMatch};
}

}  // namespace docsim::cli
