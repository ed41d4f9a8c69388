#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "docsim/dedupe.h"
#include "docsim/jobs.h"
#include "docsim/memory.h"
#include "index/jobs/pair_join.h"
#include "index/jobs/pair_scan.h"
#include "index/jobs/prefix_join.h"
#include "tests/support/history.h"

namespace docsim::testing {
namespace {

// The public calls choose between the join and the scan, and jobs_test.cc sets them against the
// model.
void ExpectTheJoinToEqualTheScan(const Searcher& searcher, const DuplicateOptions& options) {
  SCOPED_TRACE(absl::StrCat(std::string(Name(options.measure)), " at ", options.min_score));
  const SearchContext& context = searcher.context();
  const Criteria criteria = Must(Criteria::OfPairs(context, options));
  const Members members(context.snapshot(), criteria.selection->eligible);
  std::vector<MemberPair> scanned;
  Groups expected(members.size());
  Must(ScanForPairs(context, criteria, members, {}, [&](MemberPair pair) {
    scanned.push_back(pair);
    expected.Join(pair.later, pair.earlier);
    return absl::OkStatus();
  }));
  ASSERT_FALSE(scanned.empty());

  const PrefixJoin join = Must(PrefixJoin::Open(context, criteria, members, {})).value();
  std::vector<MemberPair> joined;
  Must(join.ForEachPair({1}, [&](MemberPair pair) {
    joined.push_back(pair);
    return absl::OkStatus();
  }));
  std::ranges::sort(joined);
  EXPECT_TRUE(joined == scanned);
  Groups by_join(members.size());
  Must(join.JoinInto(by_join, {}));
  EXPECT_EQ(by_join.List(), expected.List());
  Groups by_scan(members.size());
  Must(ScanForGroups(context, criteria, members, {}, by_scan));
  EXPECT_EQ(by_scan.List(), expected.List());
}

// Each is one of a few long texts with some words changed, so that long lists hold several groups.
std::vector<Document> Variants(History& history, size_t count) {
  std::vector<Document> variants;
  for (size_t i = 0; i < count; ++i) {
    Document& document = variants.emplace_back(history.NewDocument());
    document.text.clear();
    for (size_t word = 0; word < 40; ++word) {
      const size_t version = word < 36 ? 0 : i % 3;
      absl::StrAppend(&document.text, " v", history.Below(25) == 0 ? history.Below(400) : word, "x",
                      version);
    }
  }
  return variants;
}

TEST(PrefixJoin, EqualsTheScanUnderEveryScoring) {
  History history(11, 700);
  history.FileAway();
  history.Add(2300);  // more than one block of members
  history.Commit(Variants(history, 250));
  history.Remove(100);
  for (const SearchOptions& scoring : AllScorings()) {
    if (!InfoOf(scoring.measure).finds_duplicates()) continue;
    for (const double min_score : {0.6, 0.9, 1.0})
      ExpectTheJoinToEqualTheScan(history.searcher(),
                                  {min_score, scoring.measure, scoring.weighting});
  }
  ExpectTheJoinToEqualTheScan(history.searcher(), {.min_score = 0.35});
  ExpectTheJoinToEqualTheScan(history.searcher(), {.min_score = 0.7, .same = {"topics", "label"}});
  ExpectTheJoinToEqualTheScan(history.searcher(),
                              {.min_score = 0.7, .where = {Must(ParseCondition("label=label1"))}});
}

TEST(PrefixJoin, PairsPastTheBudgetComeAllTheSame) {
  const Scratch scratch;
  std::vector<Document> copies(800, {"", "one and the same text"});
  for (size_t i = 0; i < copies.size(); ++i) copies[i].id = absl::StrCat(i);
  Add(scratch.path(), copies);
  const auto pairs_within = [&](size_t memory) {
    std::string all;
    Must(DuplicatePairs(Must(Must(Index::Open(scratch.path(), {.memory = memory})).Latest()), {},
                        [&](std::string_view a, std::string_view b, double) {
                          all.append(a).append(" ").append(b) += '\n';
                          return absl::OkStatus();
                        }));
    return all;
  };

  static_assert(800 * 799 / 2 * sizeof(MemberPair) > kLeastMemory / 4);
  const std::string pairs = pairs_within(kLeastMemory);
  EXPECT_EQ(std::ranges::count(pairs, '\n'), 800 * 799 / 2);
  EXPECT_TRUE(pairs == pairs_within(0));
}

TEST(PrefixJoin, GoesInPartsWhereTheWholeDoesNotFit) {
  // Each text comes twice in a row, so within one part, and once far off.
  constexpr uint32_t kTexts = 14'000;
  std::vector<Document> documents(size_t{3} * kTexts);
  for (uint32_t i = 0; i < documents.size(); ++i) {
    const uint32_t text = i < 2 * kTexts ? i / 2 : i - 2 * kTexts;
    documents[i].id = absl::StrCat(i);
    for (int word = 0; word < 24; ++word)
      absl::StrAppend(&documents[i].text, " w", (text + word * word * 7) % kTexts, "x", word % 2);
  }
  const Scratch scratch;
  Add(scratch.path(), documents);
  const Searcher searcher =
      Must(Must(Index::Open(scratch.path(), {.memory = kLeastMemory})).Latest());
  const SearchContext& context = searcher.context();
  const Criteria criteria = Must(Criteria::OfPairs(context, {}));
  const Members members(context.snapshot(), criteria.selection->eligible);
  ASSERT_FALSE(Must(PrefixJoin::Open(context, criteria, members, {})));

  std::vector<MemberPair> pairs;
  std::vector<std::vector<uint32_t>> lists;
  for (uint32_t i = 0; i < kTexts; ++i) {
    const auto [a, b, c] = std::array{2 * i, 2 * i + 1, 2 * kTexts + i};
    pairs.insert(pairs.end(), {{b, a, 1}, {c, a, 1}, {c, b, 1}});
    lists.push_back({a, b, c});
  }
  std::ranges::sort(pairs);
  std::vector<uint64_t> steps;
  const auto note = [&](uint64_t done, uint64_t total) {
    EXPECT_EQ(total, members.size());
    steps.push_back(done);
    return true;
  };
  EXPECT_TRUE(Must(JoinForPairs(context, criteria, members, {1, note})) == pairs);
  EXPECT_TRUE(steps.size() > 1 && std::ranges::is_sorted(steps));
  Groups groups(members.size());
  EXPECT_TRUE(Must(JoinForGroups(context, criteria, members, members.size(), {}, groups)));
  EXPECT_TRUE(groups.List() == lists);
}

// Large enough that a small group is scored without a scan, and a large one with.
TEST(Copies, AreThoseOfAGreedyWalkThroughAllPairs) {
  History history(12, 1500);
  history.FileAway();
  history.Add(3000);
  history.Commit(Variants(history, 60));
  const Searcher searcher = history.searcher();
  for (const DuplicateOptions& options : {DuplicateOptions{0.9}, DuplicateOptions{0.7},
                                          DuplicateOptions{.min_score = 0.8, .same = {"label"}}}) {
    std::map<std::string, std::set<std::pair<double, std::string>>> partners;  // the best first
    Must(DuplicatePairs(searcher, options,
                        [&](std::string_view a, std::string_view b, double score) {
                          partners[std::string(a)].emplace(-score, b);
                          partners[std::string(b)].emplace(-score, a);
                          return absl::OkStatus();
                        }));
    std::set<std::string> kept;
    std::vector<std::string> expected;
    for (const std::string& id : Must(searcher.Select({}))) {
      const auto original = std::ranges::find_if(
          partners[id], [&](const auto& one) { return kept.contains(one.second); });
      original == partners[id].end() ? void(kept.insert(id))
                                     : expected.push_back(id + " of " + original->second);
    }
    std::vector<std::string> found;
    for (const Copy& copy : Must(ListCopies(searcher, options, {})))
      found.push_back(copy.id + " of " + copy.similar_to);
    EXPECT_FALSE(expected.empty());
    EXPECT_EQ(found, expected);
  }
}

}  // namespace
}  // namespace docsim::testing
