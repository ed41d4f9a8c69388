#include "index/scoring/scorer.h"

#include <gtest/gtest.h>

namespace docsim::testing {
namespace {

struct OneIdf {
  auto Getter() const {
    return [this](TermId) { return idf; };
  }
  absl::Status Load(std::span<const TermId>) const { return absl::OkStatus(); }

  double idf;
};

TEST(Scorer, TakesAnImpossibleIdfForDamage) {
  const std::vector<TermId> terms = {TermId{3}};
  const std::vector<uint32_t> counts = {2};
  Scorer scorer;
  scorer.SetQuery({.terms = terms, .weights = {1}, .square = 1},
                  Scoring(Similarity::Of(Measure::kCosine), TermWeights::Of(Weighting::kTfidf)));
  EXPECT_EQ(scorer.Score({terms, counts}, OneIdf{1.5}).value().value, 1);
  for (const double idf : {0.0, -0.5})
    EXPECT_TRUE(absl::IsDataLoss(scorer.Score({terms, counts}, OneIdf{idf}).status()));
}

}  // namespace
}  // namespace docsim::testing
