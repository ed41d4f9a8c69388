#include "docsim/record.h"
#include "docsim/settings.h"
#include "index/scoring/bound.h"
#include "index/scoring/similarity.h"

namespace docsim {
namespace {

// The terms in both, over the terms in either.
class JaccardSimilarity final : public Similarity {
 public:
  JaccardSimilarity()
      : Similarity({.measure = Measure::kJaccard, .name = "jaccard", .compares_sets = true}) {}

  double Value(const Products& products) const override {
    return products.dot == 0 ? 0 : RoundValue(products.dot / Divisor(products));
  }

  double Divisor(const Products& products) const override {
    return products.query_square + products.document_square - products.dot;
  }

  // The overlap is at least value / (1 + value) of |a| + |b|, which is at least 2 sqrt(|a| |b|).
  double LeastCosine(double value) const override { return 2 * value / (1 + value) - kValueSlack; }

  double Prunable(double query_square, double least_value) const override {
    return PrunableOverlap(query_square, least_value);
  }

  BoundFormula Bound(const BoundInput& input) const override {
    return OverlapBound(input, /*rest_weight=*/1);
  }
};

}  // namespace

const Similarity& Jaccard() {
  static const JaccardSimilarity similarity;
  return similarity;
}

}  // namespace docsim
