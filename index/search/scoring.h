#ifndef DOCSIM_INDEX_SEARCH_SCORING_H_
#define DOCSIM_INDEX_SEARCH_SCORING_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "docsim/query.h"
#include "index/base/zeroed_array.h"
#include "index/search/idf_table.h"
#include "index/store/types.h"
#include "index/store/weights.h"

// Exact scores. Inside the library every measure is a "value" where more is better: the score, or
// the negated squared distance, rounded to 12 decimals.

namespace docsim {

struct Scoring {
  // Jaccard takes no weighting but the binary one.
  static Scoring Of(Measure measure, std::optional<Weighting> weighting, Preset preset);

  Measure measure = Measure::kCosine;
  Weighting weighting = Weighting::kLogTfidf;

  // `query_length` is that of the query once scaled; `document_square` is before any scaling.
  double Value(double dot, double query_square, double query_length, double document_square) const;

  // The score or distance that users see.
  double Shown(double value) const;
};

// InvalidArgument if the options contradict each other; otherwise the least value of a hit.
absl::StatusOr<double> LeastValue(const SearchOptions& options);

// A query's weights, not scaled.
struct QueryVector {
  // `idf` has IdfTable's Get.
  template <typename Idfs>
  static QueryVector Weigh(SparseVector vector, Weighting weighting, const Idfs& idf,
                           absl::Status& error);
  // The mean of the scaled vectors; under Jaccard, their union.
  static QueryVector Mean(std::span<const QueryVector> vectors, Scoring scoring);

  // What the weighting divides the weights by.
  double Divisor(Weighting weighting) const { return UsesIdf(weighting) ? std::sqrt(square) : 1; }

  std::vector<TermId> terms;  // rising
  std::vector<double> weights;
  double square = 0;
  double length = 1;  // once scaled, under a weighting that scales
};

// Scores stored vectors against one query in double precision. The value of a against b has the
// same bits as that of b against a.
class Scorer {
 public:
  struct Result {
    double value = 0;
    bool shares_terms = false;
  };

  // `query` must last while Score is in use.
  void SetQuery(const QueryVector& query, Scoring scoring);
  template <typename Idfs>
  Result Score(SparseVector document, const Idfs& idf, absl::Status& error) const;

 private:
  const QueryVector* query_ = nullptr;
  Scoring scoring_;
  ZeroedArray<uint32_t> places_;  // by term: where its weight is, or 0
  std::vector<TermId> placed_;
  std::vector<double> weights_;  // 0, then the query's
};

template <typename Idfs>
QueryVector QueryVector::Weigh(SparseVector vector, Weighting weighting, const Idfs& idf,
                               absl::Status& error) {
  const CountWeight& count_weight = CountWeight::Of(weighting);
  QueryVector query{{vector.terms.begin(), vector.terms.end()}, std::vector<double>(vector.size())};
  for (size_t i = 0; i < vector.size(); ++i) {
    const double weight =
        count_weight(vector.counts[i]) * (UsesIdf(weighting) ? idf.Get(vector.terms[i], error) : 1);
    query.weights[i] = weight;
    query.square += weight * weight;
  }
  return query;
}

template <typename Idfs>
Scorer::Result Scorer::Score(SparseVector document, const Idfs& idf, absl::Status& error) const {
  const CountWeight& count_weight = CountWeight::Of(scoring_.weighting);
  const bool uses_idf = UsesIdf(scoring_.weighting);
  const uint32_t* const places = places_.data();
  const size_t last_place = places_.size() - 1;
  double dot = 0;
  double square = 0;
  for (size_t i = 0; i < document.size(); ++i) {
    const TermId term = document.terms[i];
    const double weight = count_weight(document.counts[i]) * (uses_idf ? idf.Get(term, error) : 1);
    dot += weights_[places[std::min<size_t>(term, last_place)]] * weight;
    square += weight * weight;
  }
  return {scoring_.Value(dot, query_->square, query_->length, square), dot > 0};
}

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_SCORING_H_
