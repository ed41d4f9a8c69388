#ifndef DOCSIM_INDEX_JOBS_RIDGE_H_
#define DOCSIM_INDEX_JOBS_RIDGE_H_

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "index/scoring/weighting.h"
#include "index/search/top_k.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {

// Weights with which the neighbours add up to the query most nearly, and which stay small: the
// solution of (G + 0.5 I) w = s, for their cosines G with each other and s with the query. Any
// number of copies together get at most half as much again as one would.
absl::StatusOr<std::vector<double>> RidgeWeights(SnapshotReader& reader,
                                                 const TermWeights& weighting,
                                                 std::span<const ScoredDoc> neighbors);

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_RIDGE_H_
