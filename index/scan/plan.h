#ifndef DOCSIM_INDEX_SCAN_PLAN_H_
#define DOCSIM_INDEX_SCAN_PLAN_H_

#include <vector>

#include "absl/status/statusor.h"
#include "base/ids.h"
#include "index/scoring/bound.h"
#include "index/scoring/scoring.h"
#include "index/scoring/weighted_vector.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

// Whether `count` documents are scored sooner than `scanned` are scanned.
constexpr bool IsQuickerToScore(size_t count, size_t scanned) {
  constexpr size_t kScannedPerScore = 400;
  return count * kScannedPerScore < scanned;
}

// What the kernel computes for one query, so that each document gets a bound on its value.
struct ScanPlan {
  // A high `least_value` lets the plan leave out the query's most frequent terms.
  static absl::StatusOr<ScanPlan> Make(const WeightedVector& query, Scoring scoring,
                                       double least_value, const Snapshot& snapshot);

  Scoring scoring;

  BoundFormula formula;
  float least_bound = 0;   // of a hit
  bool is_pruned = false;  // whether that is so high that terms may be left out
  std::vector<TermId> terms;
  std::vector<double> weights;  // times TermWeights::OfCount, a term's part of the dot product
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCAN_PLAN_H_
