#include <gmock/gmock.h>

#include "docsim/memory.h"
#include "tests/support/history.h"

namespace docsim::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Films : public ::testing::Test {
 protected:
  Films() {
    Add(scratch_.path(), {{"1",
                           "masked hero city night",
                           "Night Hero",
                           "action",
                           {{"year", "1989", true}, {"seen", "2026-01-31"}}},
                          {"2",
                           "masked hero returns",
                           "Night Hero",
                           "action",
                           {{"year", "2005"}, {"seen", "2026-01-31T23:30:00-02:00"}}},
                          {"3",
                           "hero of the kitchen",
                           "night hero",
                           "comedy",
                           {{"year", "unknown"}, {"code", "007"}}},
                          {"4",
                           "quiet city garden",
                           "Gärten",
                           std::nullopt,
                           {{"code", "7"}, {"big", "9007199254740993", true}}}});
  }

  absl::StatusOr<std::vector<Hit>> Search(const Query& query,
                                          const SearchOptions& options = {}) const {
    return Latest(scratch_.path()).Search(query, options);
  }

  Scratch scratch_;
};

TEST_F(Films, AMisspelledKeyIsExplained) {
  EXPECT_THAT(Search(Query::Id("1"), {.where = {{"yaer", {}, "1"}}}).status().ToString(),
              HasSubstr(R"(NOT_FOUND: no document has the key "yaer". Did you mean "year"?)"));
}

TEST_F(Films, AnExactTitleWinsAndAnAmbiguousOneListsIds) {
  EXPECT_THAT(Ids(Must(Search(Query::Title("night hero")))), ElementsAre("1", "2"));
  EXPECT_THAT(Ids(Must(Search(Query::Title("GÄRTEN")))), ElementsAre("1"));
  EXPECT_THAT(WithFlags(Search(Query::Title("Night Hero")).status()), HasSubstr("--id: 1, 2"));
  EXPECT_THAT(Search(Query::Title("Garten")).status().ToString(), HasSubstr("Gärten"));
  EXPECT_THAT(Must(Latest(scratch_.path()).CompleteTitle("NI", 5)),
              ElementsAre("Night Hero", "night hero"));
}

TEST_F(Films, HitsCarryTheFieldsAskedFor) {
  const auto hits = Must(Search(Query::Id("2"), {.k = 1, .fields = {"year", "code", "text"}}));
  EXPECT_THAT(hits.at(0).fields,
              ElementsAre(Field{"year", "1989", true}, Field{"text", "masked hero city night"}));
  EXPECT_TRUE(absl::IsNotFound(Search(Query::Id("2"), {.fields = {"nothing"}}).status()));
}

TEST_F(Films, ContradictoryOptionsAreRefused) {
  for (const SearchOptions& options :
       {SearchOptions{.k = 0}, SearchOptions{.max_distance = 1}, SearchOptions{.min_score = 1.5},
        SearchOptions{.measure = Measure::kEuclidean, .min_score = 0.5}}) {
    EXPECT_TRUE(absl::IsInvalidArgument(Search(Query::Id("1"), options).status()));
  }
  EXPECT_TRUE(absl::IsInvalidArgument(Search({}).status()));
  EXPECT_TRUE(absl::IsInvalidArgument(Search(Query::Text("\xff")).status()));
  EXPECT_TRUE(absl::IsNotFound(Search(Query::Id("9")).status()));
}

TEST(Searcher, AHitsOwnScoreOrDistanceAsTheLimitKeepsIt) {
  History history(7, 1000, {Preset::kBow});
  history.Add(150);
  const Searcher searcher = history.searcher();
  for (SearchOptions options : AllScorings()) {
    options.k = 150;
    const Query query = Query::Text(history.Text() + " w1 w2");
    for (const Hit& hit : Must(searcher.Search(query, options))) {
      SearchOptions limited = options;
      (options.measure == Measure::kEuclidean ? limited.max_distance : limited.min_score) =
          hit.score;
      const std::vector<Hit> hits = Must(searcher.Search(query, limited));
      ASSERT_THAT(Ids(hits), ::testing::Contains(hit.id)) << hit.score;
      ASSERT_EQ(hits.back().score, hit.score);
    }
  }
}

TEST(Searcher, UnderJaccardUnknownWordsCountWhateverThePreset) {
  for (const Preset preset : {Preset::kStandard, Preset::kSklearn, Preset::kBow}) {
    const Scratch scratch;
    Add(scratch.path(), {{"a", "red apple"}}, {}, {preset});
    const auto hits = Must(Latest(scratch.path())
                               .Search(Query::Text("red apple banana cherry damson elder"),
                                       {.measure = Measure::kJaccard}));
    EXPECT_NEAR(hits.at(0).score, 1.0 / 3, 1e-9);
  }
}

TEST(Searcher, TheLeastBudgetChangesNoAnswer) {
  History history(8, 300);
  std::vector<Document> documents(1200);
  for (Document& document : documents) (document = history.NewDocument()).text.append(2000, ' ');
  history.Commit(documents);
  const Searcher tight =
      Must(Must(Index::Open(history.path(), {.cache_bytes = 0, .memory = kLeastMemory})).Latest());
  // Some take more than they were expected to, and together they take many rounds.
  std::vector<Searcher::Request> requests(60);
  for (size_t i = 0; i < requests.size(); ++i) {
    requests[i] = {Query::Id(i == 7 ? "none" : history.AnyId()), {.k = 600}};
    if (i % 2 == 0) requests[i].options.fields = {"text"};
  }
  size_t next = 0;
  Must(tight.SearchEach(requests, [&](size_t i, const absl::StatusOr<std::vector<Hit>>& hits) {
    EXPECT_EQ(i, next++);
    const auto expected = history.searcher().Search(requests[i].query, requests[i].options);
    EXPECT_EQ(hits.status(), expected.status());
    if (hits.ok()) {
      EXPECT_EQ(Difference(*hits, *expected), "");
    }
    return absl::OkStatus();
  }));
  EXPECT_EQ(next, requests.size());
}

TEST(Searcher, FiltersBeforeTheTopKAndChangesNoScore) {
  History history(1, 400);
  history.Add(1000);
  history.Remove(100);
  const Model model = history.model();
  for (SearchOptions options : AllScorings()) {
    for (const int bound : {2, 98}) {
      options.where = {{"n", Condition::Op::kLess, std::to_string(bound)},
                       {"label", Condition::Op::kNotEqual, "label0"}};
      const Query query = Query::Id(history.AnyId());
      EXPECT_EQ(Difference(Must(history.searcher().Search(query, options)),
                           model.Search(query, options,
                                        [&](const Document& document) {
                                          return !document.fields.empty() &&
                                                 std::stoi(document.fields[0].value) < bound &&
                                                 document.label.value_or("label0") != "label0";
                                        })),
                "");
    }
  }
}

TEST(Searcher, ContributionsAndComparisonsAgreeWithTheScore) {
  History history(2, 400);
  history.Add(300);
  const Searcher searcher = history.searcher();
  size_t seen = 0;
  for (SearchOptions options : AllScorings()) {
    options.explain = true;
    const std::string id = history.AnyId();
    for (const Hit& hit : Must(searcher.Search(Query::Id(id), options))) {
      const Comparison pair = Must(searcher.Compare(id, hit.id, options.weighting));
      const std::map<Measure, double> compared = {{Measure::kCosine, pair.cosine},
                                                  {Measure::kJaccard, pair.jaccard},
                                                  {Measure::kEuclidean, pair.euclidean}};
      if (compared.contains(options.measure)) {
        EXPECT_EQ(hit.score, compared.at(options.measure));
      }
      if (options.measure == Measure::kEuclidean) continue;
      double sum = 0;
      for (const SharedTerm& term : hit.terms) sum += term.contribution;
      EXPECT_NEAR(sum, hit.score, 1e-9);
      ++seen;
    }
  }
  EXPECT_GT(seen, 30);
}

TEST(Searcher, OutlivesItsIndex) {
  History history(3, 400);
  history.Add(500);
  const Model model = history.model();
  const Query query = Query::Text("w1 w2 w30");
  const Searcher searcher = Latest(history.path());
  history.Remove(400);
  std::filesystem::remove_all(history.path());
  EXPECT_EQ(Difference(Must(searcher.Search(query)), model.Search(query, {})), "");
}

TEST(Titles, AreFoundWithAnyWhiteSpace) {
  const Scratch scratch;
  Add(scratch.path(), {{"a", "red fish", " No\t5  Road"}, {"b", "red cat", "No 6"}});
  const Searcher searcher = Latest(scratch.path());
  for (const char* title : {"no 5 road", "No\n5\u00a0ROAD "}) {
    EXPECT_TRUE(Must(searcher.HasTitle(title)));
    EXPECT_EQ(Must(searcher.Search(Query::Title(title))).at(0).id, "b");
  }
  EXPECT_FALSE(Must(searcher.HasTitle("no5 road")));
}

}  // namespace
}  // namespace docsim::testing
