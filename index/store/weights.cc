#include "index/store/weights.h"

namespace docsim {

const CountWeight& CountWeight::Of(Weighting weighting) {
  static const CountWeight kLogarithmic(Weighting::kLogTfidf);
  static const CountWeight kLinear(Weighting::kCount);
  static const CountWeight kOneHot(Weighting::kBinary);
  if (weighting == Weighting::kLogTfidf) return kLogarithmic;
  return weighting == Weighting::kBinary ? kOneHot : kLinear;
}

CountWeight::CountWeight(Weighting weighting) : weighting_(weighting) {
  for (uint32_t count = 0; count < kTabled; ++count) {
    exact_[count] = Compute(count);
    floats_[count] = static_cast<float>(exact_[count]);
  }
}

double CountWeight::Compute(uint32_t count) const {
  if (count == 0) return 0;
  if (weighting_ == Weighting::kLogTfidf) return 1 + std::log(count);
  return weighting_ == Weighting::kBinary ? 1 : count;
}

}  // namespace docsim
