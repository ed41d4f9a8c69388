#ifndef DOCSIM_INDEX_SCORING_BOUND_H_
#define DOCSIM_INDEX_SCORING_BOUND_H_

namespace docsim {

// How the scan turns a document's dot product into its bound: a float that is cheap, and high
// enough for Similarity::LeastBound. With dot the product over the scanned terms, and |d| the
// stored norm:
enum class BoundForm {
  kProduct,     // gain * dot / |d| + offset
  kDifference,  // gain * dot - |d|^2 + offset
  // Tversky's index, with s = min(gain * dot + offset, |d|^2):
  //   s / (query_size + rest_weight * (|d|^2 - s))
  kOverlap,
};

// What a form needs of each document: 1 / |d|, or |d|^2.
enum class NormForm { kInverse, kSquare };

constexpr NormForm NormFormOf(BoundForm form) {
  return form == BoundForm::kProduct ? NormForm::kInverse : NormForm::kSquare;
}

struct BoundFormula {
  BoundForm form = BoundForm::kProduct;
  float gain = 1;
  float offset = 0;
  float query_size = 0;
  float rest_weight = 0;
};

// What a measure makes its formula from.
struct BoundInput {
  bool is_scaled = false;  // whether the weighting scales vectors to a norm of 1
  double query_square = 0;
  double unscanned_square = 0;  // the part of it in terms that the scan leaves out
  double least_value = 0;       // of a hit
  double slack = 1;             // a factor that covers the rounding of the scan's floats
  double least_norm_share = 1;  // a true norm is at least this share of the stored one
};

// For measures of sets under which a hit holds at least the share `least_value` of the query's
// terms: how many of those need no scan.
double PrunableOverlap(double query_size, double least_value);

// For those that are a Tversky index. The terms that are not scanned all count as shared.
BoundFormula OverlapBound(const BoundInput& input, float rest_weight);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCORING_BOUND_H_
