#include "index/scoring/similarity.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

// What the search relies on of every measure, a new one included.

namespace docsim::testing {
namespace {

struct Pair {
  Products products;
  double scanned_dot = 0;
  double unscanned_square = 0;
};

Pair RandomPair(const Similarity& similarity, bool is_scaled, double least_value,
                std::mt19937& random) {
  const auto weight = [&]() -> double {
    return similarity.info().compares_sets ? 1 : 1 + random() % 4;
  };
  std::vector<double> query(1 + random() % 40);
  std::ranges::generate(query, weight);
  Pair pair{{.is_scaled = is_scaled}};
  for (const double q : query) pair.products.query_square += q * q;
  const double prunable = similarity.Prunable(pair.products.query_square, least_value);
  const uint32_t differing = 1 + random() % 20;
  for (const double q : query) {
    const double d = random() % differing != 0 ? q : random() % 2 * weight();
    const bool is_left_out = pair.unscanned_square + q * q <= prunable;
    pair.products.dot += q * d;
    pair.products.document_square += d * d;
    (is_left_out ? pair.unscanned_square : pair.scanned_dot) += q * (is_left_out ? q : d);
  }
  pair.products.document_square += 1 + random() % 3;
  return pair;
}

double Evaluate(const BoundFormula& formula, double dot, double square) {
  if (formula.form == BoundForm::kProduct)
    return formula.gain * dot / std::sqrt(square) + formula.offset;
  const double shifted = formula.gain * dot + formula.offset;
  if (formula.form == BoundForm::kDifference) return shifted - square;
  const double shared = std::min(shifted, square);
  return shared / (formula.query_size + formula.rest_weight * (square - shared));
}

TEST(Similarity, AHitIsScannedAndReachesItsBound) {
  std::mt19937 random(1);
  for (const Measure measure : Measures()) {
    const Similarity& similarity = Similarity::Of(measure);
    size_t hits = 0;
    for (int trial = 0; trial < 5000; ++trial) {
      SearchOptions options;
      (similarity.info().is_distance ? options.max_distance : options.min_score) =
          random() % 101 / 100.0;
      const double least = *similarity.LeastValue(options);
      const bool is_scaled = !similarity.info().compares_sets && random() % 2 == 0;
      const Pair pair = RandomPair(similarity, is_scaled, least, random);
      const double value = similarity.Value(pair.products);
      if (value < least) continue;
      ++hits;
      const BoundFormula formula = similarity.Bound(
          {is_scaled, pair.products.query_square, pair.unscanned_square, least, 1 + 1e-5});
      ASSERT_GE(Evaluate(formula, pair.scanned_dot, pair.products.document_square),
                similarity.LeastBound(value, is_scaled, 1))
          << Name(measure);
      ASSERT_TRUE(pair.unscanned_square == 0 || pair.scanned_dot > 0) << Name(measure);
    }
    EXPECT_GT(hits, 500) << Name(measure);
  }
}

TEST(Similarity, SaysTrulyWhetherItIsSymmetric) {
  for (const Measure measure : Measures()) {
    const Similarity& similarity = Similarity::Of(measure);
    EXPECT_EQ(similarity.Value({false, 2, 3, 7}) == similarity.Value({false, 2, 7, 3}),
              similarity.info().is_symmetric)
        << Name(measure);
  }
}

TEST(Similarity, EachHasItsOwnName) {
  for (const Measure measure : Measures()) EXPECT_EQ(*ParseMeasure(Name(measure)), measure);
}

}  // namespace
}  // namespace docsim::testing
