#include "index/scoring/bound.h"

#include "base/round_down.h"

namespace docsim {

double PrunableOverlap(double query_size, double least_value) {
  // A hit must still share this part of the query among the scanned terms, or all would seem hits.
  constexpr double kLeastScannedPart = 0.15;
  const double terms = (least_value - kLeastScannedPart) * query_size - 1;
  return terms >= 1 ? terms : 0;
}

BoundFormula OverlapBound(const BoundInput& input, float rest_weight) {
  return {.form = BoundForm::kOverlap,
          .gain = static_cast<float>(input.slack),
          .offset = static_cast<float>(input.unscanned_square * input.slack),
          .query_size = RoundDown(input.query_square / input.slack),
          .rest_weight = rest_weight};
}

}  // namespace docsim
