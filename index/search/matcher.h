#ifndef DOCSIM_INDEX_SEARCH_MATCHER_H_
#define DOCSIM_INDEX_SEARCH_MATCHER_H_

#include <vector>

#include "absl/functional/function_ref.h"
#include "index/search/top_k.h"
#include "index/search/workspace.h"

namespace docsim {

// A search's options, checked and resolved against a commit.
struct Criteria {
  static absl::StatusOr<Criteria> Of(const CommitView& view, const SearchOptions& options,
                                     bool labelled = false);

  Scoring scoring;
  size_t k = 0;
  double least_value = 0;
  std::shared_ptr<const Selection> selection;
  std::shared_ptr<const Selection> scope;  // null if there is none
};

// Matches one query against a commit, on one thread: scans a segment for bounds, then scores the
// candidates exactly, best bound first. Check reader().status() before trusting a result.
class Matcher {
 public:
  using Admit = absl::FunctionRef<bool(DocRef)>;

  // The arguments must outlive the matcher. Several may take turns with a workspace between scans.
  Matcher(const CommitView& view, const Criteria& criteria, Workspace& work)
      : reader_(view), criteria_(criteria), work_(&work) {}
  Matcher(const CommitView& view, const Criteria& criteria)
      : reader_(view), criteria_(criteria), lease_(view.BorrowWorkspace()), work_(lease_.get()) {}

  QueryVector Weigh(SparseVector vector);
  void SetQuery(QueryVector query);
  void SetQuery(DocRef document) { SetQuery(Weigh(reader_.Vector(document))); }

  // False if the query has no terms, or the segment no eligible document.
  bool Scan(uint32_t segment, uint32_t end = kMaxSegmentSize);
  // Of the last scan, those that `admit` accepts; it is expected to refuse about `refused` good
  // ones.
  void OfferBest(TopK& top, Admit admit, size_t refused);
  // Of the last scan, all that may reach the criteria's least value. They last until the next call.
  std::span<const Candidate> Candidates() {
    return work_->scanner.Between(plan_.KeyFloor(criteria_.least_value), INFINITY);
  }
  Match Score(DocRef document);

  ViewReader& reader() { return reader_; }
  Workspace& workspace() { return *work_; }
  const ScanPlan& plan() const { return plan_; }
  const QueryVector& query() const { return query_; }
  const Criteria& criteria() const { return criteria_; }

 private:
  void OfferBetween(float low, float high, TopK& top, Admit admit);

  ViewReader reader_;
  const Criteria& criteria_;
  ObjectPool<Workspace>::Lease lease_;
  Workspace* work_;
  QueryVector query_;
  ScanPlan plan_;
  uint32_t segment_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_MATCHER_H_
