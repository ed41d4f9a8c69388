#include <gtest/gtest.h>

#include <array>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "docsim/jobs.h"
#include "docsim/vectorizer.h"
#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

class Vectorizing : public ::testing::Test {
 protected:
  Vectorizing() {
    std::mt19937 random(1);
    std::vector<Document> documents(1500);
    for (size_t i = 0; i < documents.size(); ++i) {
      documents[i].id = std::to_string(i);
      for (size_t words = random() % 40; words > 0; --words)
        documents[i].text += " w" + std::to_string(random() % (1 + random() % 900));
      texts_.push_back(Query::Text(documents[i].text));
    }
    Add(scratch_ / "index", documents);
  }

  Scratch scratch_;
  std::vector<Query> texts_;
};

TEST_F(Vectorizing, ThreadsAndPartsGiveTheMatrixOfAnIndex) {
  const MatrixOptions options = {.min_df = uint64_t{3}, .max_df = 0.1};
  const Searcher searcher = Latest(scratch_ / "index");
  const Matrix expected = Must(ToMatrix(searcher, options, std::nullopt));
  ASSERT_FALSE(expected.weights.empty());

  Vectorizer learnt = Must(Vectorizer::Create(Settings(), options, {}));
  Must(learnt.Fit(std::span(texts_).first(900), {.threads = 4}));
  const std::array bad = {Query::Text("unheard w1"), Query::Text("\xff")};
  EXPECT_TRUE(absl::IsInvalidArgument(learnt.Fit(bad)));
  Must(learnt.Fit(std::span(texts_).subspan(900), {.threads = 4}));
  Vectorizer stored = Must(Vectorizer::Of(searcher, options));
  for (Vectorizer* vectorizer : {&learnt, &stored}) {
    const Matrix matrix = Must(vectorizer->Transform(texts_, {.threads = 4}));
    EXPECT_EQ(Must(vectorizer->Columns()), expected.terms);
    EXPECT_EQ(matrix.row_starts, expected.row_starts);
    EXPECT_EQ(matrix.columns, expected.columns);
    EXPECT_EQ(matrix.weights, expected.weights);
  }
}

TEST_F(Vectorizing, ScoresAreTheProductsOfTheRows) {
  const Searcher searcher = Latest(scratch_ / "index");
  const Matrix matrix = Must(ToMatrix(searcher));
  const auto for_each = [&](size_t row, auto visit) {
    for (int64_t i = matrix.row_starts[row]; i < matrix.row_starts[row + 1]; ++i)
      visit(matrix.columns[i], matrix.weights[i]);
  };
  for (size_t row = 0; row < 40; ++row) {
    std::vector<double> query(matrix.terms.size());
    for_each(row, [&](uint32_t column, double weight) { query[column] = weight; });
    const std::vector<double> scores = Must(searcher.Scores(Query::Id(matrix.ids[row])));
    ASSERT_EQ(scores.size(), matrix.ids.size());
    for (size_t other = 0; other < scores.size(); ++other) {
      double product = 0;
      for_each(other, [&](uint32_t column, double weight) { product += query[column] * weight; });
      ASSERT_NEAR(scores[other], product, 1e-9);
    }
  }
}

}  // namespace

}  // namespace docsim::testing
