#ifndef DOCSIM_INDEX_SEARCH_RANKER_H_
#define DOCSIM_INDEX_SEARCH_RANKER_H_

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/ids.h"
#include "base/object_pool.h"
#include "index/scan/kernel.h"
#include "index/scan/plan.h"
#include "index/scoring/weighted_vector.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/search/top_k.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/snapshot.h"
#include "index/snapshot/snapshot_reader.h"
#include "index/text/term_vector.h"

namespace docsim {

// Ranks documents for one query, on one thread: scans a segment for bounds, then scores the
// candidates exactly, highest bound first.
class Ranker {
 public:
  using Admit = absl::FunctionRef<bool(DocRef)>;

  // The arguments must outlive the ranker. Several may take turns with a workspace between scans.
  Ranker(const SearchContext& context, const Criteria& criteria, Workspace& workspace)
      : context_(context),
        reader_(context.snapshot()),
        criteria_(criteria),
        workspace_(&workspace) {}
  Ranker(const SearchContext& context, const Criteria& criteria)
      : context_(context),
        reader_(context.snapshot()),
        criteria_(criteria),
        lease_(context.BorrowWorkspace()),
        workspace_(lease_.get()) {}

  absl::StatusOr<WeightedVector> Weigh(SparseVector vector) const;
  absl::StatusOr<WeightedVector> Weigh(DocRef document);

  // `values` are the query's, if the criteria ask for the same ones.
  absl::Status SetQuery(WeightedVector query, SameValue::Values values = {});
  absl::Status SetQuery(DocRef document);

  // What a scan asks of each document: it is eligible, and has the query's values.
  bool MayPairWith(DocRef document) const {
    return Has(criteria_.selection->eligible, document) && HasValuesOfQuery(document);
  }

  // False if the query has no terms, or the segment no eligible document before `end`. The calls
  // below are about the last scan, which must have been true.
  absl::StatusOr<bool> Scan(uint32_t segment, uint32_t end = kMaxSegmentSize);

  // Offers `top` the scanned documents that `admit` accepts. `refused` estimates how many of the
  // best it rejects.
  absl::Status OfferBest(TopK& top, Admit admit, size_t refused);

  // To be called after the last scan. Offers the hits that no scan finds: strangers
  // (scoring/similarity.h) and shadowed documents (search/shadows.h).
  absl::Status OfferUnscanned(TopK& top, Admit admit);
  bool IsLeftForLast(const ScoredDoc& scored) const {
    return !scored.shares_terms && criteria_.scoring.ties_strangers();
  }

  // All that may be hits. They last until the next call.
  std::span<const Candidate> Candidates() {
    return workspace_->scanner.Between(LeastBound(criteria_.least_ranked()), INFINITY);
  }

  float LeastBound(double value) const {
    return criteria_.scoring.LeastBound(value, query_.scaled_norm);
  }

  // The query must have terms. No scan is needed. Score is what ranks a document: its plain value,
  // lowered by its age.
  absl::StatusOr<ScoredDoc> PlainScore(DocRef document) { return Score(document, nullptr); }
  absl::StatusOr<ScoredDoc> Score(DocRef document) {
    return Score(document, criteria_.recency ? &*criteria_.recency : nullptr);
  }
  absl::Status ScoreInto(DocRef document, TopK& top);

  const SearchContext& context() const { return context_; }
  const Snapshot& snapshot() const { return reader_.snapshot(); }
  SnapshotReader& reader() { return reader_; }
  Workspace& workspace() { return *workspace_; }
  const WeightedVector& query() const { return query_; }
  const SameValue::Values& values() const { return values_; }
  const Criteria& criteria() const { return criteria_; }

 private:
  bool HasValuesOfQuery(DocRef document) const {
    return !criteria_.same || criteria_.same->Shares(values_, document);
  }
  Scorer& ScorerOfQuery();
  absl::Status OfferStrangers(uint32_t segment, TopK& top, Admit admit);

  absl::StatusOr<ScoredDoc> Score(DocRef document, const Recency* recency);
  absl::Status OfferBetween(float low, float high, TopK& top, Admit admit);

  const SearchContext& context_;
  SnapshotReader reader_;
  const Criteria& criteria_;
  ObjectPool<Workspace>::Lease lease_;
  Workspace* workspace_;
  WeightedVector query_;
  SameValue::Values values_;
  std::optional<ScanPlan> plan_;  // unless the query has no terms
  uint32_t segment_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_RANKER_H_
