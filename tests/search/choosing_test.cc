#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "absl/strings/str_cat.h"
#include "docsim/dedupe.h"
#include "docsim/jobs.h"
#include "docsim/maintenance.h"
#include "tests/support/history.h"

namespace docsim::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Choosing {
  Query query;
  SearchOptions options;
  Model::Admit admit;
  std::string name;
};

void ChooseOptions(History& history, Choosing& made) {
  const auto sometimes = [&](const char* name) {
    const bool does = history.Below(3) == 0;
    if (does) absl::StrAppend(&made.name, " ", name);
    return does;
  };
  SearchOptions& options = made.options;
  if (sometimes("scoring")) options = AllScorings()[history.Below(AllScorings().size())];
  const MeasureInfo& measure = InfoOf(options.measure);
  made.name += absl::StrCat(" ", std::string(measure.name));
  options.k = std::array{1, 4, 10, 60}[history.Below(4)];
  if (sometimes("same"))
    options.same = std::vector<std::vector<std::string>>{
        {"label"}, {"topics"}, {"topics", "label"}}[history.Below(3)];
  if (sometimes("distinct")) options.distinct = std::array{0.05, 0.3, 0.9, 1.0}[history.Below(4)];
  if (sometimes("offset")) options.offset = history.Below(12);
  if (!measure.is_distance && sometimes("min_score"))
    options.min_score = std::array{0.02, 0.1, 0.45}[history.Below(3)];
  if (!measure.is_distance && sometimes("expand")) options.expand = true;
  if (!measure.is_distance && sometimes("recent")) {
    options.recent = Must(ParseRecent(history.Below(2) == 0 ? "day:7.13h" : "day:3d"));
    options.now = Must(ParseNow(
        absl::StrCat("2026-01-", 20 + history.Below(11), history.Below(2) == 0 ? "" : " 10:07")));
  }
  if (sometimes("where")) {
    options.where = {Must(ParseCondition("label in (label0, label1)"))};
    made.admit = [](const Document& one) { return one.label && one.label != "label2"; };
  }
  if (!measure.compares_sets && sometimes("unlike")) options.unlike_ids = {history.AnyId()};
}

Choosing AnyChoosing(History& history) {
  Choosing made;
  ChooseOptions(history, made);
  const auto other_id = [&] {
    std::string id = history.AnyId();
    while (std::ranges::contains(made.options.unlike_ids, id) || made.query.id_weights.contains(id))
      id = history.AnyId();
    return id;
  };
  const size_t kind = history.Below(5);
  if (kind == 0 && made.options.same.empty()) {
    made.query = Query::Text(history.Text() + " unseen");
  } else if (kind == 1) {
    made.query = Query::Record(history.NewDocument());
  } else if (kind == 2 && !InfoOf(made.options.measure).compares_sets) {
    for (const double weight : {2.0, 0.3, 0.0, history.Below(2) == 0 ? -1.25 : -1.0 / 3})
      made.query.id_weights[other_id()] = weight;
  } else {
    made.query = Query::Id(other_id());
  }
  absl::StrAppend(&made.name, " k ", made.options.k, " kind ", kind);
  return made;
}

double SumOf(const std::vector<SharedTerm>& terms) {
  return std::accumulate(terms.begin(), terms.end(), 0.0, [](double sum, const SharedTerm& term) {
    return sum + term.contribution;
  });
}

void ExpectChosen(const Model& model, const Choosing& asked, const std::vector<Hit>& hits) {
  const std::vector<Hit> expected = model.Choose(asked.query, asked.options, asked.admit);
  ASSERT_EQ(Difference(hits, expected), "") << asked.name;
  for (size_t i = 0; i < hits.size(); ++i) {
    EXPECT_NEAR(hits[i].similarity.value_or(-1), expected[i].similarity.value_or(-1), 1e-9)
        << asked.name;
    if (!asked.options.explain || InfoOf(asked.options.measure).is_distance) continue;
    EXPECT_NEAR(SumOf(hits[i].terms), hits[i].score, 1e-9) << asked.name;
    const Reasons reasons = hits[i].reasons != nullptr ? *hits[i].reasons : Reasons();
    EXPECT_GE(reasons.same.size(), asked.options.same.size()) << asked.name;
    EXPECT_NEAR(
        reasons.recent.value_or(Reasons::Age()).factor * hits[i].similarity.value_or(hits[i].score),
        hits[i].score, 1e-9)
        << asked.name;
    if (hits[i].score == 0 || reasons.expand) {
      EXPECT_NEAR(SumOf(reasons.expand.value().terms), reasons.expand->score, 1e-9) << asked.name;
    }
  }
}

class RandomChoices : public ::testing::TestWithParam<uint32_t> {};

TEST_P(RandomChoices, EqualTheModelAfterEveryStep) {
  History history(GetParam(), GetParam() % 2 == 0 ? 300 : 1500,
                  {GetParam() < 2 ? Preset::kStandard : Preset::kSklearn});
  history.FileAway();
  history.Add(1300);
  for (int step = 0; step < 4 && !HasFailure(); ++step) {
    history.Remove(history.Below(200));
    history.Replace(history.Below(40));
    history.Add(history.Below(150));
    if (step == 2) Must(Compact(history.path()));
    const Model model = history.model();
    std::vector<Choosing> asked(70);
    std::vector<Searcher::Request> requests;
    for (Choosing& one : asked) {
      one = AnyChoosing(history);
      one.options.explain = history.Below(4) == 0;
      requests.push_back({one.query, one.options});
    }
    const auto answers = history.searcher().SearchMany(requests);
    for (size_t i = 0; i < asked.size(); ++i) ExpectChosen(model, asked[i], Must(answers[i]));
  }
  Must(Check(history.path()));
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomChoices, ::testing::Range(0U, 3U));

TEST(Choosing, NeighborsGiveWhatEachQueryGives) {
  History history(4, 900);
  history.FileAway();
  history.Add(1300);
  history.Remove(100);
  const Searcher searcher = history.searcher();
  std::vector<Choosing> all = {{.options = {.same = {"topics"}}},
                               {.options = {.min_score = 0.5, .same = {"label"}}}};
  for (int i = 0; i < 8; ++i) ChooseOptions(history, all.emplace_back());
  for (const Choosing& one : all) {
    size_t visited = 0;
    Must(Neighbors(searcher, one.options, {}, [&](std::string_view id, std::span<const Hit> hits) {
      if (visited++ % 3 == 0 && !std::ranges::contains(one.options.unlike_ids, id)) {
        EXPECT_EQ(Difference({hits.begin(), hits.end()},
                             Must(searcher.Search(Query::Id(std::string(id)), one.options))),
                  "")
            << one.name;
      }
      return absl::OkStatus();
    }));
    EXPECT_EQ(visited, history.documents().size());
  }
}

TEST(Choosing, PairsOfTheSameValueAreThoseOfAllPairsThatShareOne) {
  History history(5, 300);
  history.FileAway();
  history.Add(900);
  using Pairs = std::set<std::pair<std::string, std::string>>;
  const auto pairs_of = [&](const DuplicateOptions& options) {
    Pairs pairs;
    Must(DuplicatePairs(history.searcher(), options,
                        [&](std::string_view a, std::string_view b, double) {
                          EXPECT_TRUE(pairs.emplace(a, b).second);
                          return absl::OkStatus();
                        }));
    return pairs;
  };
  const auto& documents = history.documents();
  for (const char* key : {"label", "topics"}) {
    for (const double score : {0.25, 0.9}) {
      Pairs expected = pairs_of({score});
      std::erase_if(expected, [&](const auto& pair) {
        return !Model::Share(documents.at(pair.first), documents.at(pair.second), key);
      });
      ASSERT_FALSE(expected.empty());
      EXPECT_EQ(pairs_of({.min_score = score, .same = {key}}), expected);
      std::set<std::string> gone;
      for (const Copy& copy :
           Must(ListCopies(history.searcher(), {.min_score = score, .same = {key}}))) {
        EXPECT_TRUE(expected.contains(std::minmax(copy.id, copy.similar_to)));
        gone.insert(copy.id);
      }
      for (const auto& [a, b] : expected) EXPECT_TRUE(gone.contains(a) || gone.contains(b));
    }
  }
}

TEST(Choosing, ThereAreKHitsBehindAnyNumberOfCopies) {
  const Scratch scratch;
  std::vector<Document> documents = {
      {"query", "ship ice"}, {"x", "ship harbour crane"}, {"y", "ice cream cone tub"}};
  for (int i = 0; i < 500; ++i)
    documents.push_back({absl::StrCat("twin ", i), i % 2 == 0 ? "ship ice" : "ship ice floe"});
  Add(scratch / "index", documents);
  const auto hits =
      Must(Latest(scratch / "index")
               .Search(Query::Id("query"), {.k = 3, .explain = true, .distinct = 0.95}));
  ASSERT_THAT(Ids(hits), ElementsAre("twin 1", "x", "y"));
  EXPECT_EQ(hits[0].reasons->passed_over.size(), 250);
  EXPECT_EQ(hits[0].reasons->passed_over[0].similar_to, "query");
  EXPECT_EQ(hits[1].reasons->passed_over[0].similar_to, "twin 1");
  EXPECT_EQ(hits[2].reasons, nullptr);
}

TEST(Choosing, AnExpandedSearchFindsAllThatThePlainOneDoes) {
  const Scratch scratch;
  Add(scratch.path(), {{"q", "ship ship ship ship ship ship ice"},
                       {"u", "ice"},
                       {"1", "ship"},
                       {"2", "ship"},
                       {"3", "ship"},
                       {"4", "ice crane"}});
  EXPECT_THAT(
      Ids(Must(Latest(scratch.path())
                   .Search(Query::Id("q"),
                           {.weighting = Weighting::kCount, .expand = true, .unlike_ids = {"u"}}))),
      ElementsAre("1", "2", "3", "4"));
}

class Spellings : public ::testing::Test {
 protected:
  Searcher IndexOf(const std::vector<Field>& values) {
    std::vector<Document> documents;
    documents.reserve(values.size());
    for (const Field& value : values)
      documents.push_back(
          {.id = value.key, .text = "ship", .fields = {{"v", value.value, value.is_json}}});
    Add(scratch_ / "index", documents);
    return Latest(scratch_ / "index");
  }

 private:
  Scratch scratch_;
};

TEST_F(Spellings, ValuesAreTheSameAsConditionsHaveIt) {
  const Searcher searcher = IndexOf({{"a", "12.5", true},
                                     {"b", "12.50"},
                                     {"c", R"(["x","TRUE"])", true},
                                     {"d", "true", true},
                                     {"e", "007"},
                                     {"f", "7"},
                                     {"g", "2026-01-31"},
                                     {"h", "31 Jan 2026"},
                                     {"i", ""},
                                     {"j", ""},
                                     {"k", "X"}});
  std::string found;
  for (const char* id : {"a", "c", "e", "g", "i", "k"}) {
    for (const Hit& hit : Must(searcher.Search(Query::Id(id), {.same = {"v"}})))
      found += id + hit.id + " ";
  }
  EXPECT_EQ(found, "ab cd gh ");
  EXPECT_THAT(Ids(Must(searcher.Search(Query::Record({.text = "ship", .fields = {{"V", "7.0"}}}),
                                       {.same = {"v"}}))),
              ElementsAre("f"));
}

TEST_F(Spellings, ACellThatPrintsAListHasItemsAndPaths) {
  const Searcher searcher = IndexOf({{"a", "[{'name': 'War'}, {'name': 'Sea'}]"},
                                     {"b", "[{'name': 'Sea'}]"},
                                     {"c", "['x', 'y', 'x']"},
                                     {"d", "['x']"},
                                     {"e", "[]"},
                                     {"f", "[]"}});
  EXPECT_THAT(Ids(Must(searcher.Search(Query::Id("a"), {.same = {"v.name"}}))), ElementsAre("b"));
  EXPECT_THAT(Must(searcher.Select({{Must(ParseCondition("v.name=War"))}})), ElementsAre("a"));
  EXPECT_THAT(Must(searcher.Select({{Must(ParseCondition("v=y"))}})), ElementsAre("c"));
  EXPECT_THAT(
      Must(searcher.Search(Query::Id("d"), {.explain = true, .same = {"v"}})).at(0).reasons->same,
      ElementsAre("x"));
  EXPECT_THAT(Must(searcher.Search(Query::Id("e"), {.same = {"v"}})), ElementsAre());
  EXPECT_THAT(WithFlags(searcher.Advice(Query::Id("e"), false, {.same = {"v"}}).value()),
              HasSubstr("no value"));
}

TEST_F(Spellings, SoDoesOneThatPrintsATupleOrASet) {
  const Searcher searcher = IndexOf({{"a", "[7]"},
                                     {"b", "(7, 8)"},
                                     {"c", "{'7', 'x'}"},
                                     {"d", "(7)"},
                                     {"e", "{'7': 7}"},
                                     {"f", "[2024-01-05, 1.2.3]"}});
  EXPECT_THAT(Must(searcher.Select({{Must(ParseCondition("v=7"))}})), ElementsAre("a", "b", "c"));
  EXPECT_THAT(Must(searcher.Select({{Must(ParseCondition("v=1.2.3"))}})), ElementsAre("f"));
  EXPECT_THAT(Ids(Must(searcher.Search(Query::Id("a"), {.same = {"v"}}))), ElementsAre("b", "c"));
}

TEST_F(Spellings, SuchACellStillEqualsItsOwnText) {
  const Searcher searcher = IndexOf({{"a", "[7]"}, {"b", "[ ]"}, {"c", "[...]"}, {"d", "(1, 2)"}});
  const auto meeting = [&](const char* text) {
    return Must(searcher.Select({{Must(ParseCondition(text))}}));
  };
  EXPECT_THAT(meeting("v='[7]' or v='(1, 2)'"), ElementsAre("a", "d"));
  EXPECT_THAT(meeting("v!='[7]' and v!='[ ]'"), ElementsAre("c", "d"));
  EXPECT_THAT(meeting("v exists"), ElementsAre("a", "b", "c", "d"));
}

TEST_F(Spellings, NoAgeShowsADateOutsideTheScope) {
  const Searcher searcher =
      IndexOf({{"hidden", "1987-06-05"}, {"dated", "2026-01-21"}, {"blank", ""}});
  const std::vector scope = {Must(ParseCondition("id!=hidden"))};
  SearchOptions options = {.recent = Must(ParseRecent("v:10d")),
                           .now = Must(ParseNow("2026-01-31"))};
  EXPECT_LT(Must(searcher.Search(Query::Id("dated"), options))[0].score, 0.001);
  options.scope = scope;
  EXPECT_EQ(Must(searcher.Search(Query::Id("dated"), options))[0].score, 0.5);
}

TEST_F(Spellings, ADateIsReadOrCountsAsTheOldest) {
  const Searcher searcher = IndexOf({{"ahead", "2030-01-01"},
                                     {"list", R"(["2001-01-01","2026-01-21"])", true},
                                     {"year", "2026", true},
                                     {"blank", ""},
                                     {"odd", "13/04/2024"}});
  const SearchOptions options = {.recent = Must(ParseRecent("v:10d")),
                                 .now = Must(ParseNow("31 Jan 2026"))};
  EXPECT_EQ(
      Difference(Must(searcher.Search(Query::Text("ship"), options)),
                 {{"ahead", 1}, {"list", 0.5}, {"blank", 0.25}, {"odd", 0.25}, {"year", 0.25}}),
      "");
  EXPECT_THAT(Must(searcher.Warnings(options)), ElementsAre(HasSubstr("13/04/2024")));

  const std::vector scope = {Must(ParseCondition("id!=odd"))};
  EXPECT_THAT(Must(searcher.Warnings({.scope = scope, .recent = options.recent})), ElementsAre());
  EXPECT_THAT(
      WithFlags(searcher.Search(Query::Id("odd"), {.scope = scope, .same = {"v"}}).status()),
      HasSubstr("--same would show"));
}

TEST_F(Spellings, ACombinationWithoutAMeaningIsRefused) {
  const Searcher searcher = IndexOf({{"a", "soon"}, {"b", "later"}});
  const Recent recent = Must(ParseRecent("v:1d"));
  const Query a = Query::Id("a");
  const std::vector<std::tuple<Query, SearchOptions, std::string>> cases = {
      {a, {.measure = Measure::kEuclidean, .recent = recent}, "--recent needs a score"},
      {a, {.measure = Measure::kEuclidean, .expand = true}, "--expand needs a score"},
      {a, {.recent = recent}, "one is \"soon\""},
      {a, {.now = Now()}, "only for --recent"},
      {a, {.distinct = 0}, "above 0"},
      {a, {.same = {"w"}}, "no document has the key"},
      {Query::Text("ship"), {.same = {"v"}}, "a text has no"},
      {a, {.unlike_ids = {"a"}}, "two weights"},
      {a, {.measure = Measure::kJaccard, .unlike_ids = {"b"}}, "wholly or not at all"},
      {{.id_weights = {{"a", 0}, {"b", -1}}}, {}, "above 0"},
      {{.id_weights = {{"a", NAN}}}, {}, "must be a number"}};
  for (const auto& [query, options, words] : cases)
    EXPECT_THAT(WithFlags(searcher.Search(query, options).status()), HasSubstr(words));
  for (const char* text : {"v", "v:30", "v:0d", ":3d", "v:3y", "v:-1d"})
    EXPECT_FALSE(ParseRecent(text).ok()) << text;
}

}  // namespace
}  // namespace docsim::testing
