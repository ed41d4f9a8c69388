#ifndef DOCSIM_INDEX_STORE_WEIGHTS_H_
#define DOCSIM_INDEX_STORE_WEIGHTS_H_

#include <array>
#include <cmath>
#include <cstdint>

#include "docsim/settings.h"

// A term's weight in a vector is CountWeight(tf), times Idf where UsesIdf.

namespace docsim {

// These weightings also scale a vector to length 1.
constexpr bool UsesIdf(Weighting weighting) {
  return weighting == Weighting::kLogTfidf || weighting == Weighting::kTfidf;
}

inline double Idf(uint64_t documents, uint64_t df) {
  return std::log(static_cast<double>(1 + documents) / static_cast<double>(1 + df)) + 1;
}

class CountWeight {
 public:
  static constexpr uint32_t kTabled = 256;

  static const CountWeight& Of(Weighting weighting);

  double operator()(uint32_t count) const {
    return count < kTabled ? exact_[count] : Compute(count);
  }

  // For counts below kTabled.
  const float* floats() const { return floats_.data(); }

 private:
  explicit CountWeight(Weighting weighting);
  double Compute(uint32_t count) const;

  Weighting weighting_;
  std::array<double, kTabled> exact_;
  std::array<float, kTabled> floats_;
};

// Stored TF-IDF lengths are computed under a reference N0 and a reference df for each term. A
// commit keeps each term's IDF at N0 within this share of its reference,
inline constexpr double kIdfDrift = 0.02;
// and N within these multiples of N0.
inline constexpr double kLeastGrowth = 0.985;
inline constexpr double kMostGrowth = 1.05;

// A true length is at least this multiple of the stored one. Proof: let i0 be a term's IDF at N0,
// so i0 >= (1 - kIdfDrift) * reference. Its true IDF is i >= i0 - d with d = max(0,
// ln((1+N0)/(1+N))), and i >= 1 gives i0 <= i + d <= i * (1 + d).
inline double LengthFloor(uint64_t documents, uint64_t reference_documents) {
  return (1 - kIdfDrift) / std::max(1.0, Idf(reference_documents, documents));
}

}  // namespace docsim

#endif  // DOCSIM_INDEX_STORE_WEIGHTS_H_
