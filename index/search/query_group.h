#ifndef DOCSIM_INDEX_SEARCH_QUERY_GROUP_H_
#define DOCSIM_INDEX_SEARCH_QUERY_GROUP_H_

#include <deque>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/work.h"
#include "index/search/matcher.h"

namespace docsim {

// One query of a group. Check the status of the matcher's reader before trusting the matches.
struct Ranking {
  Ranking(const CommitView& view, Criteria chosen, Workspace& work)
      : criteria(std::move(chosen)),
        matcher(view, criteria, work),
        top(criteria.k, criteria.least_value) {}

  Criteria criteria;
  Matcher matcher;
  TopK top;
  std::vector<DocRef> own;     // sorted; left out of the matches
  std::vector<Match> matches;  // best first, once the group is ranked
};

// Ranks several queries on one thread, a segment at a time, so that a segment's lists are brought
// from memory, or from disk, once for all of them.
class QueryGroup {
 public:
  explicit QueryGroup(const CommitView& view) : view_(view), work_(view.BorrowWorkspace()) {}

  // The ranking lasts as long as the group.
  absl::StatusOr<Ranking*> Add(Criteria criteria, const Query& query);
  Ranking* Add(Criteria criteria, DocRef document);

  void Rank();

 private:
  const CommitView& view_;
  ObjectPool<Workspace>::Lease work_;
  std::deque<Ranking> rankings_;
};

// Ranks `count` queries in groups, on several threads. For each, `add` puts it into a group, and
// `use` gets that outcome once the group is ranked.
absl::Status RankInGroups(
    const CommitView& view, size_t count, const Work& work,
    absl::FunctionRef<absl::StatusOr<Ranking*>(size_t, QueryGroup&)> add,
    absl::FunctionRef<absl::Status(size_t, const absl::StatusOr<Ranking*>&)> use);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_QUERY_GROUP_H_
