#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "base/hash_table.h"
#include "docsim/matcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"

namespace docsim {

void RecordBatch::Add(Document record) {
  bytes_ += SizeOf(record);
  queries_.push_back(Query::Record(std::move(record)));
}

bool RecordBatch::is_full() const {
  constexpr size_t kMostRecords = 4096;
  constexpr size_t kMostBytes = size_t{16} << 20;
  return queries_.size() >= kMostRecords || bytes_ >= kMostBytes;
}

std::vector<Query> RecordBatch::Take() {
  bytes_ = 0;
  return std::exchange(queries_, {});
}

Matcher::Matcher(Searcher searcher, MatchOptions options, Visit visit)
    : searcher_(std::move(searcher)), options_(std::move(options)), visit_(std::move(visit)) {
  SearchOptions& search = options_.search;
  if (search.recent && !search.now) search.now = Now();  // the same for every batch
}

absl::Status Matcher::Add(Document record, const Progress& progress) {
  batch_.Add(std::move(record));
  return batch_.is_full() ? SearchBatch(progress) : absl::OkStatus();
}

absl::Status Matcher::SearchBatch(const Progress& progress) {
  const SearchOptions& search = options_.search;
  if (options_.one_to_one && search.offset > 0) {
    return BadArgument(OptionName{"one_to_one"}, " gives a record one hit, so it takes no ",
                       OptionName{"offset"});
  }
  std::vector<Query> queries = batch_.Take();
  const bool holds_texts = std::ranges::contains(search.fields, "text");
  const auto take = [&](size_t i, absl::StatusOr<std::vector<Hit>> hits) -> absl::Status {
    RETURN_IF_ERROR(hits.status());
    Document& record = queries[i].record.value();
    missing_.Add(queries[i]);
    if (!options_.one_to_one) return visit_(record, *hits);
    if (!holds_texts) std::string().swap(record.text);
    held_.push_back({std::move(record), *std::move(hits)});
    return absl::OkStatus();
  };
  Work work{options_.threads};
  if (progress)
    work.progress = [&](uint64_t done, uint64_t) { return progress(searched_ + done, 0); };
  RETURN_IF_ERROR(searcher_.SearchEach(queries, search, take, work));
  searched_ += queries.size();
  return absl::OkStatus();
}

void Matcher::PairOff() {
  using Pair = std::tuple<double, size_t, Hit*>;  // badness, record and hit
  const double sign = InfoOf(options_.search.measure).is_distance ? 1 : -1;
  std::vector<Pair> pairs;
  for (size_t record = 0; record < held_.size(); ++record) {
    for (Hit& hit : held_[record].hits) pairs.emplace_back(sign * hit.score, record, &hit);
  }
  std::ranges::sort(pairs, {}, [](const Pair& pair) {
    return std::tie(std::get<0>(pair), std::get<1>(pair), std::get<2>(pair)->id);
  });
  HashSet<std::string> taken;
  std::vector<std::vector<Hit>> chosen(held_.size());
  for (const auto& [badness, record, hit] : pairs) {
    if (chosen[record].empty() && taken.insert(hit->id).second)
      chosen[record].push_back(std::move(*hit));
  }
  for (size_t record = 0; record < held_.size(); ++record)
    held_[record].hits = std::move(chosen[record]);
}

absl::Status Matcher::Finish(const Progress& progress) {
  RETURN_IF_ERROR(SearchBatch(progress));
  PairOff();
  for (const Held& one : std::exchange(held_, {})) RETURN_IF_ERROR(visit_(one.record, one.hits));
  return absl::OkStatus();
}

}  // namespace docsim
