#ifndef DOCSIM_INDEX_SEARCH_QUERY_GROUP_H_
#define DOCSIM_INDEX_SEARCH_QUERY_GROUP_H_

#include <deque>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/object_pool.h"
#include "docsim/query.h"
#include "docsim/work.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/search/ranking.h"
#include "index/snapshot/doc_ref.h"

namespace docsim {

// Ranks several queries on one thread, a segment at a time, so that a segment's lists are brought
// from memory, or from disk, once for all of them. One that fails does not stop the others.
class QueryGroup {
 public:
  using Outcome = absl::StatusOr<Ranking*>;  // which lasts as long as the group

  explicit QueryGroup(const SearchContext& context)
      : context_(context), workspace_(context.BorrowWorkspace()) {}

  void Add(absl::StatusOr<Criteria> criteria, const Query& query);
  void Add(const Criteria& criteria, DocRef document);

  // An outcome for each Add, in order.
  std::span<const Outcome> Rank();

 private:
  // Runs a step of each query that has neither failed nor ended.
  void ForEach(absl::FunctionRef<absl::Status(Ranking&)> step);
  static void Advance(Outcome& outcome, absl::FunctionRef<absl::Status(Ranking&)> step);

  const SearchContext& context_;
  ObjectPool<Workspace>::Lease workspace_;
  std::deque<Ranking> rankings_;
  std::vector<Outcome> outcomes_;
};

// Ranks `count` queries in groups, on several threads. For each, `add` puts it into a group, and
// `use` gets its outcome.
absl::Status RankInGroups(const SearchContext& context, size_t count, const Work& work,
                          absl::FunctionRef<void(size_t, QueryGroup&)> add,
                          absl::FunctionRef<absl::Status(size_t, const QueryGroup::Outcome&)> use);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_QUERY_GROUP_H_
