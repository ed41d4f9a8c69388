#include "index/scoring/scorer.h"

namespace docsim {

void Scorer::SetQuery(const WeightedVector& query, Scoring scoring) {
  scoring_ = scoring;
  query_ = {.is_scaled = scoring.weights().is_scaled(),
            .query_square = query.square,
            .query_norm = query.scaled_norm,
            .query_parts = query.parts};
  for (const TermId term : placed_) places_[term] = 0;
  placed_ = query.terms;
  // The last place stays 0, and stands for every higher term.
  const size_t needed = placed_.empty() ? 1 : placed_.back() + size_t{2};
  if (places_.size() < needed) places_ = ZeroedArray<uint32_t>(2 * needed);
  for (size_t i = 0; i < placed_.size(); ++i) places_[placed_[i]] = i + 1;
  weights_.assign(1, 0);
  weights_.append_range(query.weights);
}

}  // namespace docsim
