#include "index/search/query_group.h"

#include <algorithm>

#include "base/parallel.h"
#include "docsim/status_macros.h"
#include "index/search/resolve_query.h"

namespace docsim {

void QueryGroup::Advance(Outcome& outcome, absl::FunctionRef<absl::Status(Ranking&)> step) {
  if (!outcome.ok()) return;
  absl::Status status = step(**outcome);
  (*outcome)->ranker.reader().Release();  // or the group would pin every cache at once
  if (!status.ok()) outcome = std::move(status);
}

void QueryGroup::ForEach(absl::FunctionRef<absl::Status(Ranking&)> step) {
  for (Outcome& outcome : outcomes_) Advance(outcome, step);
}

void QueryGroup::Add(absl::StatusOr<Criteria> criteria, const Query& query) {
  if (!criteria.ok()) return void(outcomes_.emplace_back(criteria.status()));
  Advance(
      outcomes_.emplace_back(&rankings_.emplace_back(context_, *std::move(criteria), *workspace_)),
      [&](Ranking& ranking) -> absl::Status {
        ASSIGN_OR_RETURN(ranking.own, ResolveQuery(query, ranking.ranker));
        return absl::OkStatus();
      });
}

void QueryGroup::Add(const Criteria& criteria, DocRef document) {
  Advance(outcomes_.emplace_back(&rankings_.emplace_back(context_, criteria, *workspace_)),
          [&](Ranking& ranking) {
            ranking.own = {document};
            return ranking.ranker.SetQuery(document);
          });
}

std::span<const QueryGroup::Outcome> QueryGroup::Rank() {
  // A large segment sets a high threshold for the rest.
  for (const uint32_t segment : context_.snapshot().largest_first()) {
    ForEach([&](Ranking& ranking) -> absl::Status {
      ASSIGN_OR_RETURN(const bool scanned, ranking.ranker.Scan(segment));
      if (!scanned) return absl::OkStatus();
      const auto is_other = [&](DocRef one) {
        return !std::ranges::binary_search(ranking.own, one);
      };
      return ranking.ranker.OfferBest(ranking.top, is_other, ranking.own.size());
    });
  }
  ForEach([](Ranking& ranking) -> absl::Status {
    ASSIGN_OR_RETURN(ranking.best, ranking.top.Take(ranking.ranker.reader()));
    return absl::OkStatus();
  });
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
      if (outcome.ok()) (*outcome)->ranker.reader().Release();
    }
    return absl::OkStatus();
  });
}

}  // namespace docsim
