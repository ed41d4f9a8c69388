#include "tests/support/history.h"

#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "docsim/maintenance.h"

namespace docsim::testing {
namespace {

void ExpectExact(const Searcher& searcher, const Model& model, const Query& query,
                 const SearchOptions& options) {
  EXPECT_EQ(Difference(Must(searcher.Search(query, options)), model.Search(query, options)), "")
      << Name(options.measure) << " " << Name(options.weighting.value_or(Weighting::kBinary))
      << ", k " << options.k << ", for " << query.text.value_or("ids").substr(0, 80);
}

void ExpectExact(History& history) {
  const Model model = history.model();
  const Searcher searcher = history.searcher();
  ASSERT_EQ(searcher.stats().documents, history.documents().size());
  ASSERT_EQ(searcher.stats().terms, model.terms());
  for (SearchOptions options : AllScorings()) {
    for (const Query& query : {Query::Id(history.AnyId()), Query::Text(history.Text() + " unseen"),
                               Query{.ids = {history.AnyId(), history.AnyId(), history.AnyId()}}}) {
      options.k = std::array{1, 10, 10, 300}[history.Below(4)];
      options.min_score = options.max_distance = std::nullopt;
      if (history.Below(3) == 0) {
        (options.measure == Measure::kEuclidean ? options.max_distance : options.min_score) =
            0.1 * static_cast<double>(
                      1 + history.Below(options.measure == Measure::kEuclidean ? 60 : 10));
      }
      ExpectExact(searcher, model, query, options);
    }
  }
}

void Step(History& history) {
  const size_t size = history.documents().size();
  switch (history.Below(7)) {
    case 0:
      return history.Add(1 + history.Below(600));
    case 1:
      return history.Remove(history.Below(size / 2));
    case 2:
      return history.Replace(1 + history.Below(60));
    case 3:
      return history.Remove(1 + history.Below(size / 100 + 1));
    case 4: {  // one story's rare words become common, with little change of N
      std::vector<Document> flood(1 + size / 30);
      const std::string story = history.documents().at(history.AnyId()).text;
      for (Document& document : flood) (document = history.NewDocument()).text += story;
      return history.Commit(flood);
    }
    default:
      for (int i = 0; i < 4; ++i) history.Add(1);
  }
}

class RandomHistory : public ::testing::TestWithParam<uint32_t> {};

TEST_P(RandomHistory, EqualsAFreshFitAfterEveryStep) {
  const std::array<SettingsRequest, 4> settings = {
      {{Preset::kSklearn}, {Preset::kStandard}, {Preset::kBow}, {.ngrams = 2}}};
  History history(GetParam(), GetParam() % 2 == 0 ? 300 : 1100, settings[GetParam() % 4]);
  history.Add(1200);
  for (int step = 0; step < 12 && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    Step(history);
    ExpectExact(history);
    Must(Check(history.path()));
  }
  Must(Compact(history.path()));
  ExpectExact(history);
  Must(Check(history.path()));
  std::vector<Document> expected;
  for (const auto& [id, document] : history.documents()) expected.push_back(document);
  EXPECT_TRUE(Contents(history.searcher()) == expected);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomHistory, ::testing::Range(0U, 4U));

TEST(Reindexing, EqualsAFreshFitUnderEachSettingInTurn) {
  History history(5, 300, {.weights = {{"title", 3}}, .tags = {{"kinds", 2}}});
  history.Describe();
  history.Add(400);
  const std::vector<SettingsRequest> changes = {
      {},
      {.weights = {{"plot", 2}, {"text", 0}}},
      {.preset = Preset::kSklearn, .weights = {{"text", 2}}, .tags = {{"kinds", 0}}},
      {.chars = 3, .min_chars = 2, .weights = {{"plot", 0}}},
      {.preset = Preset::kNames, .tags = {{"kinds", 300}}},
      {.preset = Preset::kTokens, .ngrams = 3, .min_ngrams = 3, .chars = 0}};
  for (const SettingsRequest& change : changes) {
    SCOPED_TRACE(&change - changes.data());
    history.Reindex(change);
    ExpectExact(history);
    history.Replace(20);
    history.Remove(30);
    history.Add(30);
    ExpectExact(history);
    const Model model = history.model();
    for (const SearchOptions& options : AllScorings()) {
      ExpectExact(history.searcher(), model, Query::Record(history.NewDocument()), options);
    }
    Must(Check(history.path()));
  }
}

TEST(Boundaries, AFullSegmentAndTheNext) {
  History history(7, 1 << 16);
  std::vector<Document> documents(65536 + 300);
  for (size_t i = 0; i < documents.size(); ++i) {
    documents[i] = {absl::StrCat(i), absl::StrCat("a", i % 7, " b", i % 1013, " c", i % 65533)};
  }
  history.Commit(documents);
  const Model model = history.model();
  ASSERT_EQ(history.searcher().stats().segments, 2);
  for (const char* id : {"0", "1", "2", "255", "256", "65535", "65536", "65835"}) {
    ExpectExact(history.searcher(), model, Query::Id(id), {});
  }
}

// More frequent terms than one pass of the kernel adds up, with counts beyond every narrow field.
TEST(Boundaries, ThousandsOfFrequentTermsAndHugeCounts) {
  History history(8, 1 << 16);
  std::vector<Document> documents(260);
  for (size_t i = 0; i < documents.size(); ++i) {
    documents[i].id = absl::StrCat(i);
    for (int word = 0; word < 2600; ++word) {
      if (history.Below(i < 2 ? 1 : 15) == 0) absl::StrAppend(&documents[i].text, " w", word);
    }
  }
  for (int i = 0; i < 70000; ++i) documents[5].text += " w1";
  history.Commit(documents);
  const Model model = history.model();
  for (const SearchOptions& options : AllScorings()) {
    for (const char* id : {"0", "5"})
      ExpectExact(history.searcher(), model, Query::Id(id), options);
  }
  Must(Check(history.path()));
}

TEST(Groups, ManyQueriesAtOnceEqualTheModel) {
  History history(11, 300);
  history.Add(1000);
  const Model model = history.model();
  std::vector<Searcher::Request> requests;
  for (int round = 0; round < 16; ++round) {
    for (const SearchOptions& options : AllScorings()) {
      requests.push_back(
          {round % 2 == 0 ? Query::Id(history.AnyId()) : Query::Text(history.Text()), options});
    }
  }
  requests[7].query = Query::Id("missing");
  for (const int threads : {1, 2}) {
    const auto results = history.searcher().SearchMany(requests, {threads});
    EXPECT_TRUE(absl::IsNotFound(results[7].status()));
    for (size_t i = 0; i < requests.size(); ++i) {
      if (i == 7) continue;
      EXPECT_EQ(Difference(Must(results[i]), model.Search(requests[i].query, requests[i].options)),
                "");
    }
  }
}

TEST(Caches, AnswersHoldWhenNothingFits) {
  History history(9, 300);
  history.Add(1000);
  const Model model = history.model();
  const Searcher searcher =
      Must(Must(Index::Open(history.path(), {.cache_bytes = 20000})).Latest());
  for (int i = 0; i < 30; ++i) ExpectExact(searcher, model, Query::Id(history.AnyId()), {});
}

TEST(Caches, ATermThatEndsAndReturnsIsFoundAgain) {
  History history(10, 300);
  history.Commit({{"a", "zebra"}, {"b", "horse"}});
  EXPECT_EQ(Ids(Must(history.searcher().Search(Query::Text("zebra")))),
            std::vector<std::string>{"a"});
  history.Commit({}, {"a"});
  history.Commit({{"c", "zebra"}});
  EXPECT_EQ(Ids(Must(history.searcher().Search(Query::Text("zebra")))),
            std::vector<std::string>{"c"});
}

}  // namespace
}  // namespace docsim::testing
