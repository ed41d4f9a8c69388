#include <gmock/gmock.h>

#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "docsim/maintenance.h"
#include "index/write/transaction.h"
#include "tests/support/history.h"

namespace docsim::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Skips = std::vector<std::string>;

std::string Skip(std::string_view id, std::string_view twin, double score) {
  return absl::StrFormat("%s like %s at %.8f", id, twin, score);
}

Writer OpenWriter(const fs::path& index, const SettingsRequest& settings = {}) {
  return Writer(
      Must(Transaction::Open(index, {.create = true, .settings = settings}, {.documents = 250})));
}

Skips AddTogether(const fs::path& index, const std::vector<Document>& input, double score,
                  const SettingsRequest& settings = {}) {
  Writer writer = OpenWriter(index, settings);
  for (const Document& document : input) {
    Must(writer.Add(document, {.replace = true, .provisional = true}));
  }
  Skips skips;
  Must(writer.SkipSimilar(score, [&](std::string_view id, const AddOutcome& outcome) {
    skips.push_back(Skip(id, outcome.similar_to, outcome.score));
  }));
  EXPECT_EQ(Must(writer.Commit()).skipped, skips.size());
  Must(Check(index));
  return skips;
}

// Commits after every `group` records.
Skips AddInTurn(const fs::path& index, const std::vector<Document>& input, double score,
                size_t group, const SettingsRequest& settings = {}) {
  Skips skips;
  for (size_t first = 0; first < input.size(); first += group) {
    Writer writer = OpenWriter(index, settings);
    for (size_t i = first; i < std::min(first + group, input.size()); ++i) {
      const AddOutcome outcome = Must(writer.Add(input[i], {true, score}));
      if (outcome.kind != AddOutcome::Kind::kSimilar) continue;
      skips.push_back(Skip(input[i].id, outcome.similar_to, outcome.score));
    }
    Must(writer.Commit());
  }
  Must(Check(index));
  return skips;
}

// New documents, near copies of stored ones, a flood of one story, and new texts for stored ids.
std::vector<Document> Arrivals(History& history, size_t count) {
  const std::string story = history.Text() + " flood story";
  std::vector<Document> input(count);
  std::set<std::string> replaced;
  for (size_t i = 0; i < count; ++i) {
    input[i] = history.NewDocument();
    if (i % 5 == 1) input[i].text = absl::StrCat(story, " own", i, " more", i % 40);
    if (i % 9 != 8 || history.documents().empty()) continue;
    if (const std::string id = history.AnyId(); replaced.insert(id).second) input[i].id = id;
  }
  return input;
}

struct Case {
  size_t stored;
  double score;
  Preset preset;
};

class UnlessSimilar : public ::testing::TestWithParam<Case> {
 protected:
  UnlessSimilar() {
    if (GetParam().stored == 0) return;
    history_.Add(GetParam().stored);
    history_.Remove(10);
  }

  SettingsRequest settings_{GetParam().preset};
  History history_{5, 200, settings_};
};

TEST_P(UnlessSimilar, TogetherEqualsAScanOfTheIndexWithTheWholeInput) {
  const std::vector<Document> input = Arrivals(history_, 700);
  std::map<std::string, Document> all = history_.documents();
  std::set<std::string> absent;  // skipped, or yet to be judged
  for (const Document& document : input) {
    if (!all.contains(document.id)) absent.insert(document.id);
    all[document.id] = document;
  }
  const Model model(all, Resolve(settings_));
  Skips expected;
  for (const Document& document : input) {
    if (!absent.contains(document.id)) continue;
    const std::vector<Hit> hits =
        model.Search(Query::Id(document.id), {.k = 1, .min_score = GetParam().score},
                     [&](const Document& other) { return !absent.contains(other.id); });
    hits.empty() ? void(absent.erase(document.id))
                 : expected.push_back(Skip(document.id, hits[0].id, hits[0].score));
  }
  EXPECT_GT(expected.size(), 10);
  EXPECT_EQ(AddTogether(history_.path(), input, GetParam().score, settings_), expected);
  EXPECT_EQ(history_.searcher().stats().documents, all.size() - expected.size());
}

// The model of a stream is a commit and a plain query for each record, which other tests hold
// exact.
TEST_P(UnlessSimilar, InTurnEqualsAddingEachAloneWhereverCommitsFall) {
  const std::vector<Document> input = Arrivals(history_, 190);
  const Scratch scratch;
  for (const char* copy : {"7", "1000"}) {
    if (GetParam().stored > 0) CopyTree(history_.path(), scratch / copy);
  }
  Skips expected;
  for (const Document& document : input) {
    const bool is_new = !history_.documents().contains(document.id);
    const bool is_small = history_.documents().size() < kFewestToJudgeSimilarity;
    history_.Commit({document});
    if (!is_new) continue;
    const std::vector<Hit> hits = Must(history_.searcher().Search(
        Query::Id(document.id), {.k = 1, .min_score = is_small ? 1 : GetParam().score}));
    if (hits.empty()) continue;
    expected.push_back(Skip(document.id, hits[0].id, hits[0].score));
    history_.Commit({}, {document.id});
  }
  EXPECT_GT(expected.size(), 3);
  for (const size_t group : {7, 1000}) {
    EXPECT_EQ(AddInTurn(scratch / absl::StrCat(group), input, GetParam().score, group, settings_),
              expected);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, UnlessSimilar,
                         ::testing::Values(Case{0, 0.9, Preset::kStandard},
                                           Case{130, 0.8, Preset::kStandard},
                                           Case{400, 0.5, Preset::kSklearn},
                                           Case{130, 0.9, Preset::kBow}));

TEST(SimilarRecords, OneLongFooterMakesNoTwins) {
  std::string footer;
  for (int i = 0; i < 100; ++i) absl::StrAppend(&footer, " footer", i);
  std::vector<Document> input(2000);
  for (size_t i = 0; i < input.size(); ++i) {
    input[i].id = absl::StrCat(i);
    for (int word = 0; word < 8; ++word) absl::StrAppend(&input[i].text, " h", word, "x", i);
    input[i].text += footer;
  }
  const Scratch scratch;
  EXPECT_THAT(AddTogether(scratch / "together", input, 0.9), IsEmpty());
  EXPECT_THAT(AddInTurn(scratch / "in turn", input, 0.9, 900), IsEmpty());
}

TEST(SimilarRecords, ACorrectionIsNeverSkipped) {
  const Scratch scratch;
  for (const bool together : {true, false}) {
    const fs::path index = scratch / absl::StrCat(together);
    Add(index, {{"a", "storm hits coast"}, {"b", "storm hits coast"}});
    const std::vector<Document> edit = {{"a", "Storm hits coast."}};
    EXPECT_THAT(together ? AddTogether(index, edit, 0.9) : AddInTurn(index, edit, 0.9, 1),
                IsEmpty());
    EXPECT_EQ(Must(Latest(index).Get("a")).text, edit[0].text);
  }
}

TEST(SimilarRecords, ARecordIsSkippedOnlyForOneThatStays) {
  const Scratch scratch;
  Add(scratch.path(), {{"a", "storm hits coast"}});
  EXPECT_THAT(
      AddTogether(scratch.path(), {{"b", "storm hits coast"}, {"a", "bank cuts rate"}}, 0.9),
      IsEmpty());
  EXPECT_THAT(AddTogether(scratch.path(), {{"c", "goal wins cup"}, {"a", "goal wins cup"}}, 0.9),
              ElementsAre(Skip("c", "a", 1)));
}

TEST(SimilarRecords, TextsWithoutTermsAllStay) {
  const Scratch scratch;
  const std::vector<Document> input = {{"a", "", "Title"}, {"b", "", "Title"}, {"c", "the"}};
  EXPECT_THAT(AddTogether(scratch / "together", input, 0.1), IsEmpty());
  EXPECT_THAT(AddInTurn(scratch / "in turn", input, 0.1, 9), IsEmpty());
}

TEST(SimilarRecords, AnInputThatIsAllSkippedCommitsNothing) {
  const Scratch scratch;
  Add(scratch.path(), {{"a", "storm hits coast"}});
  EXPECT_THAT(AddTogether(scratch.path(), {{"b", "storm hits coast"}}, 1), ::testing::SizeIs(1));
  EXPECT_EQ(Latest(scratch.path()).stats().generation, 1);
  EXPECT_THAT(Files(scratch.path(), ".sst"), ::testing::SizeIs(2));
}

TEST(SimilarRecords, ChangesBeforeTheFirstJudgementCount) {
  const Scratch scratch;
  Add(scratch.path(), {{"a", "storm hits coast"}});
  Writer writer = OpenWriter(scratch.path());
  Must(writer.Remove("a"));
  Must(writer.Add({"b", "bank cuts rate"}));
  EXPECT_EQ(Must(writer.Add({"c", "storm hits coast"}, {.unless_similar = 1})).similar_to, "");
  EXPECT_EQ(Must(writer.Add({"d", "bank cuts rate"}, {.unless_similar = 1})).similar_to, "b");
}

}  // namespace
}  // namespace docsim::testing
