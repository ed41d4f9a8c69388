#include "docsim/record.h"
#include "docsim/settings.h"
#include "index/scoring/bound.h"
#include "index/scoring/similarity.h"

namespace docsim {
namespace {

// The share of the query's terms that the document holds.
class ContainmentSimilarity final : public Similarity {
 public:
  ContainmentSimilarity()
      : Similarity({.measure = Measure::kContainment,
                    .name = "containment",
                    .compares_sets = true,
                    .is_symmetric = false}) {}

  double Value(const Products& products) const override {
    return products.dot == 0 ? 0 : RoundValue(products.dot / Divisor(products));
  }

  double Divisor(const Products& products) const override { return products.query_square; }

  double Prunable(double query_square, double least_value) const override {
    return PrunableOverlap(query_square, least_value);
  }

  BoundFormula Bound(const BoundInput& input) const override {
    return OverlapBound(input, /*rest_weight=*/0);
  }
};

}  // namespace

const Similarity& Containment() {
  static const ContainmentSimilarity similarity;
  return similarity;
}

}  // namespace docsim
