#include "index/search/query_group.h"

#include <algorithm>

#include "index/base/parallel.h"
#include "index/search/search.h"

namespace docsim {
namespace {

constexpr size_t kLargestGroup = 128;

}  // namespace

absl::StatusOr<Ranking*> QueryGroup::Add(Criteria criteria, const Query& query) {
  Ranking& ranking = rankings_.emplace_back(view_, std::move(criteria), *work_);
  // After an error it has no query, and so scans nothing.
  ASSIGN_OR_RETURN(ranking.own, SetQuery(ranking.matcher, query));
  ranking.matcher.reader().Release();
  return &ranking;
}

Ranking* QueryGroup::Add(Criteria criteria, DocRef document) {
  Ranking& ranking = rankings_.emplace_back(view_, std::move(criteria), *work_);
  ranking.matcher.SetQuery(document);
  ranking.matcher.reader().Release();
  ranking.own = {document};
  return &ranking;
}

void QueryGroup::Rank() {
  // A large segment sets a high floor for the rest.
  for (const uint32_t segment : view_.largest_first()) {
    for (Ranking& ranking : rankings_) {
      if (!ranking.matcher.Scan(segment)) continue;
      const auto is_other = [&](DocRef document) {
        return !std::ranges::binary_search(ranking.own, document);
      };
      ranking.matcher.OfferBest(ranking.top, is_other, ranking.own.size());
      ranking.matcher.reader().Release();
    }
  }
  for (Ranking& ranking : rankings_) {
    ranking.matches = ranking.top.Take(ranking.matcher.reader());
    ranking.matcher.reader().Release();
  }
}

absl::Status RankInGroups(
    const CommitView& view, size_t count, const Work& work,
    absl::FunctionRef<absl::StatusOr<Ranking*>(size_t, QueryGroup&)> add,
    absl::FunctionRef<absl::Status(size_t, const absl::StatusOr<Ranking*>&)> use) {
  const size_t threads = count > 1 ? ThreadCount(work.threads) : 1;
  const size_t size = std::clamp<size_t>((count + threads - 1) / threads, 1, kLargestGroup);
  Work by_group{work.threads};
  if (work.progress) {
    by_group.progress = [&](uint64_t done, uint64_t) { return work.progress(done * size, count); };
  }
  return ParallelFor((count + size - 1) / size, by_group, [&](size_t number) -> absl::Status {
    QueryGroup group(view);
    const size_t first = number * size;
    std::vector<absl::StatusOr<Ranking*>> rankings;
    for (size_t i = first; i < std::min(first + size, count); ++i)
      rankings.push_back(add(i, group));
    group.Rank();
    for (size_t i = 0; i < rankings.size(); ++i) {
      RETURN_IF_ERROR(use(first + i, rankings[i]));
      if (rankings[i].ok()) (*rankings[i])->matcher.reader().Release();
    }
    return absl::OkStatus();
  });
}

}  // namespace docsim
