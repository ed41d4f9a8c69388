#include <algorithm>
#include <cmath>
#include <numbers>

#include "docsim/record.h"
#include "docsim/settings.h"
#include "index/scoring/bound.h"
#include "index/scoring/similarity.h"

namespace docsim {
namespace {

// q.d / (|q| |d|)
class CosineSimilarity final : public Similarity {
 public:
  CosineSimilarity()
      : Similarity({.measure = Measure::kCosine, .name = "cosine", .is_inner_product = true}) {}

  double Value(const Products& products) const override {
    return products.dot == 0 ? 0 : RoundValue(std::min(1.0, products.dot / Divisor(products)));
  }

  double Divisor(const Products& products) const override {
    return std::sqrt(products.query_square * products.document_square);
  }

  double LeastCosine(double value) const override { return value - kValueSlack; }

  // Terms are left out until a document that just qualifies may lie kWidestAngle from the rest of
  // the query. Wider means fewer lists and more false candidates.
  double Prunable(double query_square, double least_value) const override {
    constexpr double kWidestAngle = 74 * std::numbers::pi / 180;
    const double angle = kWidestAngle - std::acos(least_value);
    return angle > 0 ? std::pow(std::sin(angle), 2) * query_square : 0;
  }

  // With unit vectors, let the query's scanned part have the norm c, the rest s, and let p be the
  // dot product over the scanned terms. The document has a norm of at least p / c there, so
  //
  //   cosine <= p + s * sqrt(1 - (p / c)^2)
  //
  // That is concave in p, so it lies below each tangent. This is the one at the least value.
  BoundFormula Bound(const BoundInput& input) const override {
    double slope = 1;
    double intercept = 0;
    if (input.unscanned_square > 0) {
      const double share = input.unscanned_square / input.query_square;
      const double s = std::sqrt(share);
      const double c = std::sqrt(1 - share);
      // The last term keeps the slope above 0.
      const double angle = std::asin(s) + std::acos(input.least_value) + 1e-3;
      slope = 1 - s / c / std::tan(angle);
      intercept = s / std::sin(angle);
    }
    return {.form = BoundForm::kProduct,
            .gain = static_cast<float>(input.slack * slope / std::sqrt(input.query_square) /
                                       input.least_norm_share),
            .offset = static_cast<float>(input.slack * intercept)};
  }
};

}  // namespace

const Similarity& Cosine() {
  static const CosineSimilarity similarity;
  return similarity;
}

}  // namespace docsim
