#include "index/search/expansion.h"

#include <cmath>

#include "docsim/status_macros.h"
#include "index/scoring/similarity.h"
#include "index/scoring/weighting.h"

namespace docsim {

Scoring ExpandedScoring() { return {Cosine(), TermWeights::LogCounts()}; }

absl::StatusOr<WeightedVector> ExpandedQuery(const QueryParts& query,
                                             std::span<const ScoredDoc> hits,
                                             SnapshotReader& reader) {
  const IdfTable& idf = reader.snapshot().idf();
  const TermWeights& log_tfidf = TermWeights::Of(Weighting::kLogTfidf);
  const auto weigh = [&](SparseVector counts) -> absl::StatusOr<WeightedVector> {
    ASSIGN_OR_RETURN(WeightedVector vector, WeightedVector::Of(counts, log_tfidf, idf));
    for (size_t i = 0; i < counts.size(); ++i)
      vector.weights[i] *= std::sqrt(idf.Get(counts.terms[i]));
    vector.KeepPositive();
    return vector;
  };
  ASSIGN_OR_RETURN(const WeightedVector own, query.Mean(reader, {Cosine(), log_tfidf}, weigh));
  WeightedVector sum;
  sum.Add(own, 1 / std::sqrt(own.square));
  double total = 0;
  for (const ScoredDoc& hit : hits) total += hit.value;
  for (const ScoredDoc& hit : hits) {
    ASSIGN_OR_RETURN(const SparseVector counts, reader.Vector(hit.document()));
    ASSIGN_OR_RETURN(const WeightedVector vector, weigh(counts));
    sum.Add(vector, hit.value / total / std::sqrt(vector.square));
  }
  sum.KeepPositive();
  return sum;
}

}  // namespace docsim
