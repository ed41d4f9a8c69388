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
#include "storage/errors.h"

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
  // Nullopt if an IDF is not loaded.
  template <typename IdfOf>
  std::optional<Result> Sum(SparseVector document, IdfOf idf_of) const;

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

template <typename IdfOf>
std::optional<Scorer::Result> Scorer::Sum(SparseVector document, IdfOf idf_of) const {
  const TermWeights& weighting = scoring_->weights();
  const uint32_t* const places = places_.data();
  const double* const weights = weights_.data();
  const size_t last_place = places_.size() - 1;
  double dot = 0;
  double square = 0;
  double least_idf = 1;
  for (size_t i = 0; i < document.size(); ++i) {
    const TermId term = document.terms[i];
    const double idf = idf_of(term);
    least_idf = std::min(idf, least_idf);
    const double weight = weighting.OfCount(document.counts[i]) * idf;
    dot += weights[places[std::min<size_t>(term, last_place)]] * weight;
    square += weight * weight;
  }
  if (least_idf <= 0) return std::nullopt;
  return Result{Value(dot, square), dot, square};
}

template <IdfSource Idfs>
absl::StatusOr<Scorer::Result> Scorer::Score(SparseVector document, const Idfs& idf) const {
  assert(scoring_);
  if (!scoring_->weights().uses_idf()) return *Sum(document, [](TermId) { return 1.0; });
  if (const std::optional<Result> result = Sum(document, idf.Getter())) return *result;
  RETURN_IF_ERROR(idf.Load(document.terms));
  if (const std::optional<Result> result = Sum(document, idf.Getter())) return *result;
  return storage::Damaged("a term is counted in more documents than there are");
}

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCORING_SCORER_H_
