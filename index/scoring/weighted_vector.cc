#include "index/scoring/weighted_vector.h"

#include <algorithm>
#include <utility>

#include "index/scoring/similarity.h"

namespace docsim {
namespace {

// The least power of ten, up to 100, that makes whole numbers of them; else 0.
double ScaleToWhole(std::span<const double> weights) {
  for (const double scale : {1, 10, 100}) {
    const auto is_whole = [&](double weight) {
      return std::nearbyint(weight * scale) / scale == weight;
    };
    if (std::ranges::all_of(weights, is_whole)) return scale;
  }
  return 0;
}

}  // namespace

void WeightedVector::Add(const WeightedVector& other, double factor) {
  WeightedVector sum;
  sum.terms.resize(terms.size() + other.terms.size());
  sum.weights.resize(sum.terms.size());
  size_t size = 0;
  for (size_t i = 0, j = 0; i < terms.size() || j < other.terms.size(); ++size) {
    const bool is_ours =
        j == other.terms.size() || (i < terms.size() && terms[i] <= other.terms[j]);
    const bool is_theirs =
        i == terms.size() || (j < other.terms.size() && other.terms[j] <= terms[i]);
    sum.terms[size] = is_ours ? terms[i] : other.terms[j];
    sum.weights[size] =
        (is_ours ? weights[i++] : 0) + (is_theirs ? factor * other.weights[j++] : 0);
  }
  sum.terms.resize(size);
  sum.weights.resize(size);
  *this = std::move(sum);
}

void WeightedVector::KeepPositive() {
  constexpr double kNothing = 1e-12;  // what is left where weights cancel
  size_t kept = 0;
  square = 0;
  for (size_t i = 0; i < terms.size(); ++i) {
    if (weights[i] <= kNothing) continue;
    square += weights[i] * weights[i];
    terms[kept] = terms[i];
    weights[kept++] = weights[i];
  }
  terms.resize(kept);
  weights.resize(kept);
}

WeightedVector WeightedVector::Mean(std::span<const WeightedVector> vectors,
                                    std::span<const double> weights, Scoring scoring) {
  double likes = 0;
  for (const double weight : weights) likes += std::max(weight, 0.0);
  assert(likes > 0);
  std::vector<WeightedVector> sums(vectors.size());
  for (size_t i = 0; i < sums.size(); ++i)
    sums[i].Add(vectors[i], weights[i] / likes / vectors[i].Scale(scoring.weights()));
  // In pairs, or many vectors would take quadratic time.
  for (size_t step = 1; step < sums.size(); step *= 2) {
    for (size_t i = 0; i + step < sums.size(); i += 2 * step)
      sums[i].Add(std::exchange(sums[i + step], {}), 1);
  }
  WeightedVector& mean = sums[0];
  mean.KeepPositive();
  if (scoring.measure().compares_sets) {
    std::ranges::fill(mean.weights, 1);
    mean.square = static_cast<double>(mean.terms.size());
  }
  mean.scaled_norm = std::sqrt(mean.square);
  mean.parts = likes * ScaleToWhole(weights);
  return std::move(mean);
}

double CosineOf(const WeightedVector& a, const WeightedVector& b) {
  Products products{.query_square = a.square, .document_square = b.square};
  for (size_t i = 0, j = 0; i < a.terms.size() && j < b.terms.size();) {
    const TermId ours = a.terms[i];
    const TermId theirs = b.terms[j];
    products.dot += ours == theirs ? a.weights[i] * b.weights[j] : 0;
    i += ours <= theirs;
    j += theirs <= ours;
  }
  return Cosine().Value(products);
}

}  // namespace docsim
