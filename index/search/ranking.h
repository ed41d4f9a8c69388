#ifndef DOCSIM_INDEX_SEARCH_RANKING_H_
#define DOCSIM_INDEX_SEARCH_RANKING_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/search/distinct_set.h"
#include "index/search/query_parts.h"
#include "index/search/ranker.h"
#include "index/search/top_k.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"

namespace docsim {

// Chooses the hits of one query, in passes over the segments. A pass finds the best documents that
// are not yet judged. Most queries take one; copies and an expanded search ask for more.
class Ranking {
 public:
  // The context and the workspace must outlive it.
  Ranking(const SearchContext& context, Criteria criteria, Workspace& workspace)
      : criteria_(std::move(criteria)), ranker_(context, criteria_, workspace) {}
  Ranking(const Ranking&) = delete;

  absl::Status Start(QueryParts query);

  // Until it is done: scan each segment, and end the pass.
  bool is_done() const { return !top_; }
  absl::Status Scan(uint32_t segment);
  absl::Status EndPass();

  // Lets the caches shrink.
  void Release();

  const Criteria& criteria() const { return criteria_; }
  const QueryParts& query() const { return query_; }
  Ranker& ranker() { return ranker_; }

  // In order, from the offset on.
  std::vector<ScoredDoc>& best() { return best_; }

  // The ranker of the second search, if that found best()[place]; else null.
  Ranker* ExpanderOf(size_t place);

  struct PassedOver {
    size_t before = 0;  // the place of the next hit, counted without the offset
    DocRef document;
    DistinctSet::Original original;
  };
  std::span<const PassedOver> passed_over() const { return passed_over_; }

 private:
  struct SecondSearch {
    SecondSearch(Criteria chosen, Ranker& first, size_t kept)
        : criteria(std::move(chosen)),
          ranker(first.context(), criteria, first.workspace()),
          informants(kept) {}

    Criteria criteria;
    Ranker ranker;
    size_t informants;
    std::optional<size_t> end;  // of its hits, once it has run dry and the first search goes on
  };

  bool is_expanding() const { return second_ && !second_->end; }
  Ranker& Searching() { return is_expanding() ? second_->ranker : ranker_; }
  size_t Wanted() const;  // by the end of this search
  void StartPass(size_t spare);
  absl::Status Judge(ScoredDoc found);
  absl::Status StartSecondSearch();

  Criteria criteria_;
  Ranker ranker_;
  QueryParts query_;
  std::optional<TopK> top_;     // of this pass
  std::vector<DocRef> judged_;  // and the query's own documents; sorted during a pass
  std::vector<ScoredDoc> best_;
  std::optional<DistinctSet> distinct_;
  std::vector<PassedOver> passed_over_;
  // For a second search under a least score: the documents that the first did not rule out.
  std::shared_ptr<Selection> near_;
  std::unique_ptr<SecondSearch> second_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_RANKING_H_
