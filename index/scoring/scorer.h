#ifndef DOCSIM_INDEX_SCORING_SCORER_H_
#define DOCSIM_INDEX_SCORING_SCORER_H_

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "base/ids.h"
#include "base/zeroed_array.h"
#include "docsim/status_macros.h"
#include "index/scoring/idf.h"
#include "index/scoring/scoring.h"
#include "index/scoring/similarity.h"
#include "index/scoring/weighted_vector.h"
#include "index/scoring/weighting.h"
#include "index/text/term_vector.h"

namespace docsim {

// Scores stored vectors against one query exactly, in double precision.
class Scorer {
 public:
  struct Result {
    double value = 0;
    double dot = 0;
    double document_square = 0;
  };

  void SetQuery(const WeightedVector& query, Scoring scoring);

  template <IdfSource Idfs>
  absl::StatusOr<Result> Score(SparseVector document, const Idfs& idf) const;

  // The same, from the sums that Score would make.
  double Value(double dot, double document_square) const {
    return scoring_->similarity().Value(With(dot, document_square));
  }

  // Of a score, not of a distance.
  double Unrounded(const Result& result) const {
    return std::min(
        1.0, result.dot / scoring_->similarity().Divisor(With(result.dot, result.document_square)));
  }

 private:
  Products With(double dot, double document_square) const {
    Products products = query_;
    products.dot = dot;
    products.document_square = document_square;
    return products;
  }

  std::optional<Scoring> scoring_;
  Products query_;                // without a document
  ZeroedArray<uint32_t> places_;  // by term: where its weight is, or 0
  std::vector<TermId> placed_;
  std::vector<double> weights_;  // 0, then the query's
};

template <IdfSource Idfs>
absl::StatusOr<Scorer::Result> Scorer::Score(SparseVector document, const Idfs& idf) const {
  assert(scoring_);
  const TermWeights& weighting = scoring_->weights();
  const bool uses_idf = weighting.uses_idf();
  const uint32_t* const places = places_.data();
  const size_t last_place = places_.size() - 1;
  double dot = 0;
  double square = 0;
  for (size_t i = 0; i < document.size(); ++i) {
    const TermId term = document.terms[i];
    double term_idf = uses_idf ? idf.Get(term) : 1;
    if (term_idf == 0) [[unlikely]] {
      RETURN_IF_ERROR(idf.Load(document.terms));
      term_idf = idf.Get(term);
    }
    const double weight = weighting.OfCount(document.counts[i]) * term_idf;
    dot += weights_[places[std::min<size_t>(term, last_place)]] * weight;
    square += weight * weight;
  }
  return Result{Value(dot, square), dot, square};
}

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCORING_SCORER_H_
