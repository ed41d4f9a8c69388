#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>

#include "absl/strings/str_cat.h"
#include "docsim/jobs.h"
#include "tests/support/history.h"

namespace docsim::testing {
namespace {

// Under cosine the weights must solve the model's equations; otherwise they are the scores.
void ExpectWeights(const Model& model, const std::vector<Hit>& hits, const SearchOptions& options) {
  for (const Hit& hit : hits) {
    double score = hit.weight.value();
    if (options.measure == Measure::kCosine) {
      score /= 2;
      for (const Hit& other : hits)
        score += model.Cosine(hit.id, other.id, options.weighting) * other.weight.value();
    }
    ASSERT_NEAR(score, hit.score, 1e-9);
  }
}

void ExpectHeaviestLabel(const Classification& given) {
  std::map<std::string, double> sums;
  for (const Hit& hit : given.hits) sums[hit.label.value()] += hit.weight.value();
  if (sums.empty()) {
    EXPECT_EQ(given.label, std::nullopt);
    return;
  }
  double positive = 0;
  for (const auto& [label, sum] : sums) positive += std::max(sum, 0.0);
  const auto best =
      std::ranges::max_element(sums, [](auto& a, auto& b) { return a.second < b.second - 1e-12; });
  EXPECT_EQ(given.label, best->first);
  EXPECT_NEAR(given.confidence, best->second / positive, 1e-12);
}

class Labelling : public ::testing::TestWithParam<SearchOptions> {};

TEST_P(Labelling, ClassifyAndEvaluateEqualTheModel) {
  History history(6, 100);
  history.Add(260);
  history.Remove(40);
  history.Replace(20);
  const Model model = history.model();
  const SearchOptions& listing = GetParam();
  SearchOptions weighing = listing;
  weighing.k = NeighborsToWeigh(listing.measure);
  weighing.expand = false;
  const auto has_label = [](const Document& one) { return one.label.has_value(); };
  double labelled = 0;
  double alike = 0;
  double right = 0;
  for (const auto& [id, document] : history.documents()) {
    if (!document.label) continue;
    const Query query = Query::Id(id);
    for (const Hit& hit : model.Choose(query, listing, has_label))
      alike += history.documents().at(hit.id).label == document.label;
    const Classification given = Must(Classify(history.searcher(), {&query, 1}, weighing))[0];
    ASSERT_EQ(Difference(given.hits, model.Choose(query, weighing, has_label)), "");
    ExpectWeights(model, given.hits, weighing);
    ExpectHeaviestLabel(given);
    right += given.label == document.label;
    ++labelled;
  }
  const Evaluation evaluation = Must(Evaluate(history.searcher(), listing));
  EXPECT_EQ(evaluation.documents, labelled);
  EXPECT_NEAR(evaluation.precision_at_k, alike / static_cast<double>(listing.k) / labelled, 1e-9);
  EXPECT_NEAR(evaluation.accuracy, right / labelled, 1e-9);
  double diagonal = 0;
  for (const ConfusionCell& cell : evaluation.confusion)
    diagonal += cell.predicted == cell.label ? static_cast<double>(cell.documents) : 0;
  EXPECT_EQ(diagonal, right);
}

INSTANTIATE_TEST_SUITE_P(Options, Labelling,
                         ::testing::Values(SearchOptions{.k = 5},
                                           SearchOptions{.k = 70, .weighting = Weighting::kCount},
                                           SearchOptions{.k = 5, .measure = Measure::kJaccard},
                                           SearchOptions{.distinct = 0.8, .expand = true}));

TEST(Labels, TwinsWithDifferentLabelsShareTheirWeight) {
  const Scratch scratch;
  std::vector<Document> documents = {{"other", "plum jam", std::nullopt, "sweet"}};
  for (int i = 0; i < 21; ++i)
    documents.push_back({absl::StrCat(i), "apple pie", std::nullopt, i < 10 ? "fruit" : "sweet"});
  Add(scratch.path(), documents);
  const auto given = Must(Classify(Latest(scratch.path()), std::array{Query::Text("apple pie")}));
  EXPECT_EQ(given[0].label, "sweet");
  EXPECT_NEAR(given[0].confidence, 11.0 / 21, 1e-9);
  for (const Hit& hit : given[0].hits) EXPECT_NEAR(hit.weight.value(), 1 / 21.5, 1e-9);
}

TEST(Labels, NothingSimilarGivesNoLabelAndNoLabelsAnError) {
  const Scratch scratch;
  Add(scratch.path(), {{"a", "apple"}});
  EXPECT_TRUE(absl::IsFailedPrecondition(Evaluate(Latest(scratch.path())).status()));
  Add(scratch.path(), {{"b", "bread", std::nullopt, "food"}});
  for (const Measure measure : {Measure::kCosine, Measure::kEuclidean}) {
    const auto results = Must(Classify(Latest(scratch.path()),
                                       std::array{Query::Text("apple"), Query::Text("bread")},
                                       {.measure = measure}));
    EXPECT_EQ(results[0].label, std::nullopt);
    EXPECT_EQ(results[1].label, "food");
    EXPECT_EQ(results[1].confidence, 1);
  }
}

}  // namespace
}  // namespace docsim::testing
