#ifndef DOCSIM_INDEX_SCORING_WEIGHTED_VECTOR_H_
#define DOCSIM_INDEX_SCORING_WEIGHTED_VECTOR_H_

#include <cassert>
#include <cmath>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/ids.h"
#include "docsim/status_macros.h"
#include "index/scoring/idf.h"
#include "index/scoring/scoring.h"
#include "index/scoring/weighting.h"
#include "index/text/term_vector.h"

namespace docsim {

// The weights of a query or a document, not scaled.
struct WeightedVector {
  template <IdfSource Idfs>
  static absl::StatusOr<WeightedVector> Of(SparseVector vector, const TermWeights& weighting,
                                           const Idfs& idf);

  // The weighted sum of the scaled vectors over the sum of the positive weights, less the terms
  // that end at or below 0; for a measure of sets, the terms that remain. Some weight must be
  // positive.
  static WeightedVector Mean(std::span<const WeightedVector> vectors,
                             std::span<const double> weights, Scoring scoring);

  // Adds `factor` times `other`. Only `terms` and `weights` then hold.
  void Add(const WeightedVector& other, double factor);
  // Drops the terms whose weight is not above 0, and works out `square` again.
  void KeepPositive();

  // What the weighting divides the weights by.
  double Scale(const TermWeights& weighting) const {
    return weighting.is_scaled() ? std::sqrt(square) : 1;
  }

  std::vector<TermId> terms;  // rising
  std::vector<double> weights;
  double square = 0;
  double scaled_norm = 1;  // under a weighting that scales
  double parts = 1;        // as Products::query_parts
};

// To the bit what a Scorer gives.
double CosineOf(const WeightedVector& a, const WeightedVector& b);

template <IdfSource Idfs>
absl::StatusOr<WeightedVector> WeightedVector::Of(SparseVector vector, const TermWeights& weighting,
                                                  const Idfs& idf) {
  const bool uses_idf = weighting.uses_idf();
  if (uses_idf) RETURN_IF_ERROR(idf.Load(vector.terms));
  const auto idf_of = idf.Getter();
  WeightedVector result{{vector.terms.begin(), vector.terms.end()},
                        std::vector<double>(vector.size())};
  for (size_t i = 0; i < vector.size(); ++i) {
    const double weight =
        weighting.OfCount(vector.counts[i]) * (uses_idf ? idf_of(vector.terms[i]) : 1);
    assert(weight > 0);  // the IDF is loaded
    result.weights[i] = weight;
    result.square += weight * weight;
  }
  return result;
}

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCORING_WEIGHTED_VECTOR_H_
