#include <gmock/gmock.h>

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

  std::vector<std::string> Select(const char* condition) const {
    return Must(Latest(scratch_.path()).Select(std::array{Must(ParseCondition(condition))}));
  }
  absl::StatusOr<std::vector<Hit>> Search(const Query& query,
                                          const SearchOptions& options = {}) const {
    return Latest(scratch_.path()).Search(query, options);
  }

  Scratch scratch_;
};

TEST_F(Films, AValueOfAnotherKindMeetsNoCondition) {
  EXPECT_THAT(Select("year>=2000"), ElementsAre("2"));
  EXPECT_THAT(Select("year != 2005"), ElementsAre("1"));
  EXPECT_THAT(Select("year=1989.0"), ElementsAre("1"));
  EXPECT_THAT(Select("label!=action"), ElementsAre("3"));
  EXPECT_THAT(Select("year<2026-01-01"), IsEmpty());
}

TEST_F(Films, CodesAndLargeIntegersAreComparedWhole) {
  EXPECT_THAT(Select("code=007"), ElementsAre("3"));
  EXPECT_THAT(Select("code=7.0"), ElementsAre("4"));
  EXPECT_THAT(Select("code<=7"), ElementsAre("3", "4"));
  Add(scratch_.path(),
      {{.id = "5", .fields = {{"v", "1.10"}, {"long", "123456789012345678901", true}}}});
  EXPECT_THAT(Select("v=1.1"), IsEmpty());
  EXPECT_THAT(Select("long=123456789012345678902"), IsEmpty());
  EXPECT_THAT(Select("big=9007199254740992"), IsEmpty());
  EXPECT_THAT(Select("big=9007199254740993"), ElementsAre("4"));
}

TEST_F(Films, ADateStandsForItsDayAndATimeForItsInstant) {
  EXPECT_THAT(Select("seen<=2026-01-31"), ElementsAre("1", "2"));
  EXPECT_THAT(Select("seen>2026-01-31"), IsEmpty());
  EXPECT_THAT(Select("seen>2026-02-01T01:00Z"), ElementsAre("2"));
}

TEST_F(Films, BadConditionsAreExplained) {
  EXPECT_THAT([&] { Select("yaer=1"); },
              ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("\"year\"")));
  EXPECT_THAT([&] { Select("year<soon"); },
              ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("ISO date")));
  EXPECT_TRUE(absl::IsInvalidArgument(ParseCondition("year").status()));
  EXPECT_TRUE(absl::IsInvalidArgument(ParseCondition("year=>1").status()));
  Remove(scratch_.path(), {"4"});
  EXPECT_THAT([&] { Select("big=1"); },
              ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("NOT_FOUND")));
}

TEST_F(Films, AnExactTitleWinsAndAnAmbiguousOneListsIds) {
  EXPECT_THAT(Ids(Must(Search(Query::Title("night hero")))), ElementsAre("2", "1"));
  EXPECT_THAT(Ids(Must(Search(Query::Title("GÄRTEN")))), ElementsAre("1"));
  EXPECT_THAT(Search(Query::Title("Night Hero")).status().ToString(), HasSubstr("--id: 1, 2"));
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
      EXPECT_EQ(hit.score, (std::array{pair.cosine, pair.jaccard,
                                       pair.euclidean}[static_cast<size_t>(options.measure)]));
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

}  // namespace
}  // namespace docsim::testing
