#include <gmock/gmock.h>

#include <set>

#include "absl/strings/str_cat.h"
#include "docsim/jobs.h"
#include "index/search/criteria.h"
#include "tests/support/history.h"

namespace docsim::testing {
namespace {

using Graph = std::vector<std::pair<std::string, std::vector<Hit>>>;
using Pairs = std::map<std::pair<std::string, std::string>, double>;

Graph AllNeighbors(const Searcher& searcher, const SearchOptions& options, Shard shard = {},
                   int threads = 0) {
  Graph graph;
  Must(Neighbors(searcher, options, shard,
                 [&](std::string_view id, std::span<const Hit> hits) {
                   graph.emplace_back(id, std::vector(hits.begin(), hits.end()));
                   return absl::OkStatus();
                 },
                 {threads}));
  return graph;
}

void ExpectIdentical(const Graph& a, const Graph& b) {
  ASSERT_EQ(a.size(), b.size());
  for (size_t i = 0; i < a.size(); ++i) {
    ASSERT_EQ(a[i].first, b[i].first);
    ASSERT_EQ(Ids(a[i].second), Ids(b[i].second)) << a[i].first;
    for (size_t j = 0; j < a[i].second.size(); ++j)
      ASSERT_EQ(a[i].second[j].score, b[i].second[j].score);
  }
}

void Live(History& history, size_t size) {
  history.Add(size);
  history.Remove(size / 10);
  history.Replace(size / 20);
  history.Add(3);
}

// The whole job uses symmetry across rounds; a shard ranks each document by itself.
TEST(Neighbors, EqualTheModelAndTheirShardsAtAnyThreadCount) {
  History history(1, 900);
  Live(history, 2500);
  const Model model = history.model();
  for (SearchOptions options : AllScorings()) {
    options.k = 1 + history.Below(8);
    if (options.weighting == Weighting::kTfidf && options.measure == Measure::kCosine)
      options.min_score = 0.45;
    const Graph whole =
        AllNeighbors(history.searcher(), options, {}, 1 + static_cast<int>(history.Below(2)));
    ASSERT_EQ(whole.size(), history.documents().size());
    for (size_t i = 0; i < whole.size(); i += 151) {
      EXPECT_EQ(Difference(whole[i].second, model.Search(Query::Id(whole[i].first), options)), "");
    }
    Graph parts;
    for (uint32_t shard = 1; shard <= 3; ++shard) {
      for (auto& row : AllNeighbors(history.searcher(), options, {shard, 3}))
        parts.push_back(std::move(row));
    }
    ExpectIdentical(parts, whole);
  }
}

// A single query scans every document, and a job leaves most of these out.
TEST(Neighbors, OfIdenticalAndTemplatedTextsEqualSingleQueries) {
  History history(8, 400);
  history.Add(100);
  std::vector<Document> templated;
  for (size_t i = 0; i < 500; ++i) {
    Document& document = templated.emplace_back(history.NewDocument());
    const std::array<std::string, 4> texts = {
        "all just the same",
        absl::StrCat("your order o", i, " has left p", i, i % 3 == 0 ? " p" : " o", i),
        absl::StrCat("dear n", history.Below(60), " your order has left",
                     i % 8 == 2 ? absl::StrCat(" o", i - 1) : ""),
        absl::StrCat("alone", i)};
    document.text = texts[i % 4];
  }
  history.Commit(templated);
  history.Remove(30);
  const Searcher searcher = history.searcher();
  for (SearchOptions options : AllScorings()) {
    options.k = 1 + history.Below(5);
    if (history.Below(3) == 0) options.same = {"label"};
    Criteria criteria = Must(Criteria::Of(searcher.context(), options));
    Must(criteria.PrepareForMany(searcher.context().snapshot(), 600, 1));
    EXPECT_TRUE(criteria.shadows || !options.same.empty());

    Graph single;
    for (const std::string& id : Must(searcher.Select({})))
      single.emplace_back(id, Must(searcher.Search(Query::Id(id), options)));
    ExpectIdentical(AllNeighbors(searcher, options), single);
    options.explain = true;
    ExpectIdentical(AllNeighbors(searcher, options), single);
  }
}

TEST(Neighbors, ThatShareNoTermComeByIdUnderEuclidean) {
  History history(9, 40);
  std::vector<Document> loners(130);
  for (size_t i = 0; i < loners.size(); ++i)
    loners[i] = {history.NewDocument().id, absl::StrCat("w", i / 3, " x", i)};
  history.Commit(loners);
  history.Remove(20);
  const Model model = history.model();
  const SearchOptions options{.k = 6, .measure = Measure::kEuclidean};
  for (const auto& [id, hits] : AllNeighbors(history.searcher(), options)) {
    const std::vector<Hit> expected = model.Search(Query::Id(id), options);
    EXPECT_EQ(Difference(hits, expected), "");
    EXPECT_EQ(Difference(Must(history.searcher().Search(Query::Id(id), options)), expected), "");
  }
}

TEST(Neighbors, AFilterNarrowsTheHitsAndNotTheRows) {
  History history(2, 900);
  Live(history, 200);
  const SearchOptions options{.where = {{"label", Condition::Op::kEqual, "label1"}}};
  const Model model = history.model();
  const Graph graph = AllNeighbors(history.searcher(), options);
  ASSERT_EQ(graph.size(), history.documents().size());
  for (const auto& [id, hits] : graph) {
    EXPECT_EQ(Difference(hits, model.Search(Query::Id(id), options,
                                            [](auto& d) { return d.label == "label1"; })),
              "");
  }
}

TEST(Neighbors, CanBeCancelled) {
  History history(3, 900);
  history.Add(50);
  EXPECT_TRUE(absl::IsCancelled(Neighbors(history.searcher(), {}, {},
                                          [](auto, auto) { return absl::OkStatus(); },
                                          {.progress = [](uint64_t, uint64_t) { return false; }})));
}

std::vector<std::vector<std::string>> ConnectedGroups(const Pairs& pairs) {
  std::map<std::string, std::string> first_of;
  for (bool changed = true; std::exchange(changed, false);) {
    for (const auto& [pair, score] : pairs) {
      std::string& a = first_of.try_emplace(pair.first, pair.first).first->second;
      std::string& b = first_of.try_emplace(pair.second, pair.second).first->second;
      changed |= a != b;
      a = b = std::min(a, b);
    }
  }
  std::map<std::string, std::vector<std::string>> groups;
  for (const auto& [id, first] : first_of) groups[first].push_back(id);
  std::vector<std::vector<std::string>> list;
  list.reserve(groups.size());
  for (const auto& [first, ids] : groups) list.push_back(ids);
  return list;
}

TEST(Duplicates, EqualAllPairsOfTheModel) {
  History history(4, 300);
  Live(history, 500);
  const Model model = history.model();
  for (SearchOptions scoring : AllScorings()) {
    if (!InfoOf(scoring.measure).finds_duplicates()) continue;
    scoring.k = 1000;
    scoring.min_score = 0.2;
    Pairs all;
    for (const auto& [id, document] : history.documents()) {
      const auto later = [&id = id](const Document& other) { return id < other.id; };
      for (const Hit& hit : model.Search(Query::Id(id), scoring, later))
        all[{id, hit.id}] = hit.score;
    }
    for (const double min_score : {0.2, 0.5, 0.75, 0.9, 1.0}) {
      std::erase_if(all, [&](const auto& pair) { return pair.second < min_score - 1e-12; });
      ASSERT_FALSE(all.empty());
      const DuplicateOptions options{min_score, scoring.measure, scoring.weighting};
      const Work work{1 + static_cast<int>(history.Below(2))};
      Pairs missing = all;
      Must(DuplicatePairs(
          history.searcher(), options,
          [&](std::string_view a, std::string_view b, double score) {
            const auto expected = missing.extract({std::string(a), std::string(b)});
            EXPECT_TRUE(expected && std::abs(expected.mapped() - score) < 1e-9) << a << " " << b;
            return absl::OkStatus();
          },
          work));
      EXPECT_EQ(missing.size(), 0) << "at " << min_score;
      EXPECT_EQ(Must(DuplicateGroups(history.searcher(), options, work)), ConnectedGroups(all));
    }
  }
}

TEST(Duplicates, NearCopiesAcrossRoundsMakeOneGroup) {
  History history(5, 1 << 16);
  std::vector<Document> copies(2500);
  for (size_t i = 0; i < copies.size(); ++i) {
    copies[i] = {absl::StrCat(i), absl::StrCat("a1 a2 a3 a4 a5 a6 a7 a8 a9 b", i / 2)};
  }
  history.Commit(copies);
  EXPECT_THAT(Must(DuplicateGroups(history.searcher(), {0.8, Measure::kJaccard})),
              ::testing::ElementsAre(::testing::SizeIs(2500)));
}

TEST(Matrix, HoldsTheModelsWeights) {
  History history(7, 100);
  Live(history, 250);
  const Model model = history.model();
  const Matrix matrix = Must(ToMatrix(history.searcher(), Weighting::kTfidf));
  ASSERT_EQ(matrix.ids.size(), history.documents().size());
  ASSERT_EQ(matrix.terms.size(), model.terms());
  for (size_t row = 0; row < matrix.ids.size(); ++row) {
    int64_t at = matrix.row_starts[row];
    for (const auto& [term, weight] :
         model.Weigh(history.documents().at(matrix.ids[row]).text, Weighting::kTfidf)) {
      ASSERT_EQ(matrix.terms[matrix.columns[at]], term);
      ASSERT_NEAR(matrix.weights[at++], weight, 1e-12);
    }
    ASSERT_EQ(at, matrix.row_starts[row + 1]);
  }
}

}  // namespace
}  // namespace docsim::testing
