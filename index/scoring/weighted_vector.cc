#include "index/scoring/weighted_vector.h"

#include <map>

namespace docsim {

WeightedVector WeightedVector::Mean(std::span<const WeightedVector> vectors, Scoring scoring) {
  if (vectors.size() == 1) return vectors[0];
  std::map<TermId, double> sums;
  for (const WeightedVector& vector : vectors) {
    const double scale = vector.Scale(scoring.weights());
    for (size_t i = 0; i < vector.terms.size(); ++i)
      sums[vector.terms[i]] += vector.weights[i] / scale;
  }
  WeightedVector mean;
  for (const auto& [term, sum] : sums) {
    const double weight =
        scoring.measure().compares_sets ? 1 : sum / static_cast<double>(vectors.size());
    mean.terms.push_back(term);
    mean.weights.push_back(weight);
    mean.square += weight * weight;
  }
  mean.scaled_norm = std::sqrt(mean.square);
  mean.parts = static_cast<double>(vectors.size());
  return mean;
}

}  // namespace docsim
