#include "index/search/query_group.h"

#include <algorithm>

#include "base/parallel.h"
#include "docsim/status_macros.h"

namespace docsim {

namespace {

bool IsSearching(const QueryGroup::Outcome& outcome) {
  return outcome.ok() && !(*outcome)->is_done();
}

}  // namespace

void QueryGroup::Advance(Outcome& outcome, absl::FunctionRef<absl::Status(Ranking&)> step) {
  if (!outcome.ok()) return;
  absl::Status status = step(**outcome);
  (*outcome)->Release();  // or the group would pin every cache at once
  if (!status.ok()) outcome = std::move(status);
}

void QueryGroup::ForEach(absl::FunctionRef<absl::Status(Ranking&)> step) {
  for (Outcome& outcome : outcomes_) {
    if (IsSearching(outcome)) Advance(outcome, step);
  }
}

void QueryGroup::Add(absl::StatusOr<Criteria> criteria, const Query& query) {
  if (!criteria.ok()) return void(outcomes_.emplace_back(criteria.status()));
  Advance(
      outcomes_.emplace_back(&rankings_.emplace_back(context_, *std::move(criteria), *workspace_)),
      [&](Ranking& ranking) -> absl::Status {
        ASSIGN_OR_RETURN(QueryParts parts, QueryParts::Of(query, ranking.ranker()));
        return ranking.Start(std::move(parts));
      });
}

void QueryGroup::Add(const Criteria& criteria, DocRef document) {
  Advance(outcomes_.emplace_back(&rankings_.emplace_back(context_, criteria, *workspace_)),
          [&](Ranking& ranking) { return ranking.Start(QueryParts::Of(document, criteria)); });
}

std::span<const QueryGroup::Outcome> QueryGroup::Rank() {
  while (std::ranges::any_of(outcomes_, IsSearching)) {
    // A large segment sets a high threshold for the rest.
    for (const uint32_t segment : context_.snapshot().largest_first())
      ForEach([&](Ranking& ranking) { return ranking.Scan(segment); });
    ForEach([](Ranking& ranking) { return ranking.EndPass(); });
  }
  return outcomes_;
}

absl::Status RankInGroups(const SearchContext& context, size_t count, const Work& work,
                          absl::FunctionRef<void(size_t, QueryGroup&)> add,
                          absl::FunctionRef<absl::Status(size_t, const QueryGroup::Outcome&)> use) {
  constexpr size_t kLargestGroup = 128;
  const size_t threads = count > 1 ? ThreadCount(work.threads) : 1;
  const size_t size = std::clamp<size_t>((count + threads - 1) / threads, 1, kLargestGroup);
  Work by_group{work.threads};
  if (work.progress) {
    by_group.progress = [&](uint64_t done, uint64_t) { return work.progress(done * size, count); };
  }
  return ParallelFor((count + size - 1) / size, by_group, [&](size_t number) -> absl::Status {
    QueryGroup group(context);
    const size_t first = number * size;
    for (size_t i = first; i < std::min(first + size, count); ++i) add(i, group);
    size_t i = first;
    for (const QueryGroup::Outcome& outcome : group.Rank()) {
      RETURN_IF_ERROR(use(i++, outcome));
      if (outcome.ok()) (*outcome)->Release();
    }
    return absl::OkStatus();
  });
}

}  // namespace docsim
