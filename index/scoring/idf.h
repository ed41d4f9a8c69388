#ifndef DOCSIM_INDEX_SCORING_IDF_H_
#define DOCSIM_INDEX_SCORING_IDF_H_

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <span>

#include "absl/status/status.h"
#include "base/ids.h"

namespace docsim {

inline double Idf(uint64_t documents, uint64_t df) {
  return std::log(static_cast<double>(1 + documents) / static_cast<double>(1 + df)) + 1;
}

// Idf, without a logarithm for most terms, which are rare.
class IdfByFrequency {
 public:
  explicit IdfByFrequency(uint64_t documents) : documents_(documents) {
    for (size_t df = 0; df < rare_.size(); ++df) rare_[df] = Idf(documents, df);
  }

  double operator()(uint64_t df) const {
    return df < rare_.size() ? rare_[df] : Idf(documents_, df);
  }

 private:
  uint64_t documents_;
  std::array<double, 64> rare_;
};

// Stored TF-IDF norms are computed under a reference N0 and a reference df for each term. A commit
// keeps each term's IDF at N0 within this share of its reference,
inline constexpr double kIdfDrift = 0.02;
// and N within these multiples of N0.
inline constexpr double kLeastGrowth = 0.985;
inline constexpr double kMostGrowth = 1.05;

// A true norm is at least this share of the stored one. Proof: let i0 be a term's IDF at N0, so
// i0 >= (1 - kIdfDrift) * reference. Its true IDF is i >= i0 - d with
// d = max(0, ln((1+N0)/(1+N))), and i >= 1 gives i0 <= i + d <= i * (1 + d).
inline double LeastNormShare(uint64_t documents, uint64_t reference_documents) {
  return (1 - kIdfDrift) / std::max(1.0, Idf(reference_documents, documents));
}

// The IDF of every term, read a page at a time. Getter's function is for the innermost loops: it
// cannot fail, and gives 0 for a term that Load has not been given yet.
template <typename T>
concept IdfSource = requires(const T& source, TermId term, std::span<const TermId> terms) {
  { source.Getter()(term) } -> std::same_as<double>;
  { source.Load(terms) } -> std::same_as<absl::Status>;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCORING_IDF_H_
