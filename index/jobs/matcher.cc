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

absl::Status Matcher::Add(Document record, const Progress& progress) {
  batch_.Add(std::move(record));
  return batch_.is_full() ? SearchBatch(progress) : absl::OkStatus();
}

absl::Status Matcher::SearchBatch(const Progress& progress) {
  std::vector<Query> queries = batch_.Take();
  const bool holds_texts = std::ranges::count(options_.search.fields, "text") > 0;
  const auto take = [&](size_t i, absl::StatusOr<std::vector<Hit>> hits) -> absl::Status {
    RETURN_IF_ERROR(hits.status());
    Document& record = queries[i].record.value();
    if (!options_.one_to_one) return visit_(record, *hits);
    if (!holds_texts) std::string().swap(record.text);
    held_.push_back({std::move(record), *std::move(hits)});
    return absl::OkStatus();
  };
  Work work{options_.threads};
  if (progress)
    work.progress = [&](uint64_t done, uint64_t) { return progress(searched_ + done, 0); };
  RETURN_IF_ERROR(searcher_.SearchEach(queries, options_.search, take, work));
  searched_ += queries.size();
  return absl::OkStatus();
}

void Matcher::PairOff() {
  // A record's hits of one score are in the order of their ids already.
  using Pair = std::tuple<double, size_t, size_t>;  // badness, record and rank
  const double sign = InfoOf(options_.search.measure).is_distance ? 1 : -1;
  std::vector<Pair> pairs;
  for (size_t record = 0; record < held_.size(); ++record) {
    const std::vector<Hit>& hits = held_[record].hits;
    for (size_t rank = 0; rank < hits.size(); ++rank)
      pairs.emplace_back(sign * hits[rank].score, record, rank);
  }
  std::ranges::sort(pairs);
  HashSet<std::string> taken;
  std::vector<std::vector<Hit>> chosen(held_.size());
  for (const auto& [badness, record, rank] : pairs) {
    Hit& hit = held_[record].hits[rank];
    if (chosen[record].empty() && taken.insert(hit.id).second)
      chosen[record].push_back(std::move(hit));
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
