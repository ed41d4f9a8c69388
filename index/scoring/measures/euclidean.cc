#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/status/statusor.h"
#include "base/round_down.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/record.h"
#include "docsim/settings.h"
#include "index/scoring/bound.h"
#include "index/scoring/similarity.h"

namespace docsim {
namespace {

// The largest number whose root is shown as `distance`. The product may fall just short of it.
double LargestSquareOf(double distance) {
  double square = distance * distance;
  while (std::isfinite(square) && std::sqrt(std::nextafter(square, INFINITY)) <= distance) {
    square = std::nextafter(square, INFINITY);
  }
  return square;
}

// The value is -|q - d|^2.
class EuclideanDistance final : public Similarity {
 public:
  EuclideanDistance()
      : Similarity({.measure = Measure::kEuclidean, .name = "euclidean", .is_distance = true}) {}

  double Value(const Products& products) const override {
    const auto& [is_scaled, dot, query_square, document_square, query_norm, parts] = products;
    if (!is_scaled) {
      double square = query_square + document_square - 2 * dot;
      // It is a whole number over parts^2, and may be too large for RoundValue to mend its ties.
      if (parts > 0) square = std::nearbyint(square * parts * parts) / (parts * parts);
      return -RoundValue(std::max(0.0, square));
    }
    const double cosine = dot == 0 ? 0 : std::min(1.0, dot / Cosine().Divisor(products));
    const double a = query_square > 0 ? query_norm : 0;
    const double b = document_square > 0 ? 1 : 0;
    return -RoundValue(std::max(0.0, a * a + b * b - 2 * a * cosine));
  }

  // The contributions add up to the dot product.
  double Divisor(const Products& products) const override {
    return products.is_scaled ? Cosine().Divisor(products) / products.query_norm : 1;
  }

  // Scaled, it bounds the cosine. Otherwise it bounds the value, which is 2 q.d - |d|^2 - |q|^2.
  BoundFormula Bound(const BoundInput& input) const override {
    if (input.is_scaled) return Cosine().Bound(input);
    return {.form = BoundForm::kDifference,
            .gain = static_cast<float>(2 * input.slack),
            .offset = -RoundDown(input.query_square / input.slack)};
  }

  float LeastBound(double value, bool is_scaled, double query_norm) const override {
    if (!is_scaled)  // allow for the rounding of a difference
      return std::max(RoundDown(value * (1 + 0x1p-21) - kValueSlack),
                      std::numeric_limits<float>::lowest());
    // value = 2 |q| cosine - |q|^2 - 1
    const double cosine = (query_norm * query_norm + 1 + value - kValueSlack) / (2 * query_norm);
    return std::max(RoundDown(cosine), std::numeric_limits<float>::min());
  }

  bool TiesStrangers(bool is_scaled) const override { return is_scaled; }

  absl::StatusOr<double> LeastValue(const SearchOptions& options) const override {
    if (options.min_score) {
      return BadArgument(OptionName{"min_score"}, " does not suit the euclidean measure. Use ",
                         OptionName{"max_distance"});
    }
    const double distance = options.max_distance.value_or(std::numeric_limits<double>::infinity());
    if (!(distance >= 0)) return BadArgument(OptionName{"max_distance"}, " must be at least 0");
    return -std::max(RoundValue(distance * distance), LargestSquareOf(distance));
  }

  double Shown(double value) const override { return std::sqrt(std::abs(value)); }
  double Vote(double value) const override { return 1 / (1 + Shown(value)); }
};

}  // namespace

const Similarity& Euclidean() {
  static const EuclideanDistance similarity;
  return similarity;
}

}  // namespace docsim
