#include "index/search/scoring.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace docsim {
namespace {

double Round(double x) {
  constexpr double kScale = 1e12;
  return std::abs(x) < 0x1p52 / kScale ? std::nearbyint(x * kScale) / kScale : x;
}

// The largest number whose root is shown as `distance`. The product alone may fall just short of
// it.
double LargestSquareOf(double distance) {
  double square = distance * distance;
  for (double next;
       std::isfinite(square) && std::sqrt(next = std::nextafter(square, INFINITY)) <= distance;) {
    square = next;
  }
  return square;
}

}  // namespace

Scoring Scoring::Of(Measure measure, std::optional<Weighting> weighting, Preset preset) {
  if (measure == Measure::kJaccard) return {measure, Weighting::kBinary};
  return {measure, weighting.value_or(DefaultWeighting(preset))};
}

double Scoring::Value(double dot, double query_square, double query_length,
                      double document_square) const {
  if (measure == Measure::kJaccard) {
    return dot == 0 ? 0 : Round(dot / (query_square + document_square - dot));
  }
  if (measure == Measure::kEuclidean && !UsesIdf(weighting)) {
    return -Round(std::max(0.0, query_square + document_square - 2 * dot));
  }
  const double cosine =
      dot == 0 ? 0 : std::min(1.0, dot / std::sqrt(query_square * document_square));
  if (measure == Measure::kCosine) return Round(cosine);
  const double a = query_square > 0 ? query_length : 0;
  const double b = document_square > 0 ? 1 : 0;
  return -Round(std::max(0.0, a * a + b * b - 2 * a * cosine));
}

double Scoring::Shown(double value) const {
  return measure == Measure::kEuclidean ? std::sqrt(std::abs(value)) : value;
}

absl::StatusOr<double> LeastValue(const SearchOptions& options) {
  if (options.k == 0) return absl::InvalidArgumentError("k must be at least 1");
  if (options.measure == Measure::kEuclidean) {
    if (options.min_score) {
      return absl::InvalidArgumentError(
          "--min-score does not suit the euclidean measure. Use --max-distance");
    }
    const double distance = options.max_distance.value_or(std::numeric_limits<double>::infinity());
    if (!(distance >= 0)) return absl::InvalidArgumentError("--max-distance must be at least 0");
    return -std::max(Round(distance * distance), LargestSquareOf(distance));
  }
  if (options.max_distance) {
    return absl::InvalidArgumentError(
        "--max-distance needs --measure euclidean. For scores, use --min-score");
  }
  const double score = options.min_score.value_or(0);
  if (!(score >= 0 && score <= 1))
    return absl::InvalidArgumentError("--min-score must be from 0 to 1");
  return std::max(Round(score), std::numeric_limits<double>::min());  // a score of 0 is no hit
}

QueryVector QueryVector::Mean(std::span<const QueryVector> vectors, Scoring scoring) {
  if (vectors.size() == 1) return vectors[0];
  std::map<TermId, double> sums;
  for (const QueryVector& vector : vectors) {
    const double length = vector.Divisor(scoring.weighting);
    for (size_t i = 0; i < vector.terms.size(); ++i) {
      sums[vector.terms[i]] += vector.weights[i] / length;
    }
  }
  QueryVector mean;
  for (const auto& [term, sum] : sums) {
    const double weight =
        scoring.measure == Measure::kJaccard ? 1 : sum / static_cast<double>(vectors.size());
    mean.terms.push_back(term);
    mean.weights.push_back(weight);
    mean.square += weight * weight;
  }
  mean.length = std::sqrt(mean.square);
  return mean;
}

void Scorer::SetQuery(const QueryVector& query, Scoring scoring) {
  query_ = &query;
  scoring_ = scoring;
  for (const TermId term : placed_) places_[term] = 0;
  placed_ = query.terms;
  // The last place stays 0, and stands for every higher term.
  const size_t needed = placed_.empty() ? 1 : placed_.back() + size_t{2};
  if (places_.size() < needed) places_ = ZeroedArray<uint32_t>(2 * needed);
  for (size_t i = 0; i < placed_.size(); ++i) places_[placed_[i]] = i + 1;
  weights_.assign(1, 0);
  weights_.insert(weights_.end(), query.weights.begin(), query.weights.end());
}

}  // namespace docsim
