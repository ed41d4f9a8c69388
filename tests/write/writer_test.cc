#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "docsim/maintenance.h"
#include "docsim/memory.h"
#include "index/search/context.h"
#include "tests/support/history.h"

namespace docsim::testing {
namespace {

using Kind = AddOutcome::Kind;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Writer, NeverOverwritesTextByAccident) {
  const Scratch scratch;
  Add(scratch.path(), {{"a", "apple", "Title", std::nullopt, {{"x", "1"}, {"y", "2"}}}});
  Writer writer = Must(Writer::Open(scratch.path()));
  EXPECT_EQ(Must(writer.Add({"a", "apple"})).kind, Kind::kUnchanged);
  EXPECT_TRUE(absl::IsAlreadyExists(writer.Add({"a", "pear"}).status()));
  EXPECT_EQ(Must(writer.Add({"a", "apple", std::nullopt, "fruit", {{"y", "3"}}})).kind,
            Kind::kReplaced);
  EXPECT_EQ(Must(writer.Add({"b", ""})).kind, Kind::kAdded);
  EXPECT_TRUE(absl::IsAlreadyExists(writer.Add({"b", "pear"}).status()));
  EXPECT_TRUE(absl::IsNotFound(writer.Remove("c")));
  const CommitSummary summary = Must(writer.Commit());
  EXPECT_THAT((std::array{summary.added, summary.replaced, summary.unchanged, summary.empty,
                          summary.documents}),
              ElementsAre(1, 1, 1, 1, 2));
  EXPECT_TRUE(Must(Latest(scratch.path()).Get("a")) ==
              (Document{"a", "apple", "Title", "fruit", {{"x", "1"}, {"y", "3"}}}));
  EXPECT_FALSE(writer.Add({"c", "late"}).ok());
}

TEST(Writer, ReplaceLeavesJustTheRecordThatWasSent) {
  const Scratch scratch;
  Add(scratch.path(), {{"a", "storm", "Title", "label", {{"email", "x@example.org"}}}});
  EXPECT_EQ(Add(scratch.path(), {{"a", "storm"}}, {.replace = true}).replaced, 1);
  EXPECT_TRUE(Must(Latest(scratch.path()).Get("a")) == (Document{"a", "storm"}));
  EXPECT_EQ(Add(scratch.path(), {{"a", "storm"}}, {.replace = true}).unchanged, 1);
}

TEST(Writer, TheLeastBudgetOnlyMakesMoreSegments) {
  History history(8, 1000);
  Writer writer = Must(Writer::Open(history.path(), {.create = true, .memory = kLeastMemory}));
  for (int i = 0; i < 100; ++i) {
    Must(writer.Add({absl::StrCat(i), history.Text() + std::string(100 << 10, ' ')}));
  }
  EXPECT_EQ(Must(writer.Commit()).documents, 100);
  EXPECT_GE(history.searcher().stats().segments, 2);
  Must(Check(history.path(), {}, kLeastMemory));
  EXPECT_TRUE(absl::IsInvalidArgument(Writer::Open(history.path(), {.memory = 1000}).status()));
}

TEST(Writer, SeesItsOwnDocumentsInEveryStageOfEncoding) {
  History history(1, 700);
  std::vector<Document> documents(2000);
  for (Document& document : documents) (document = history.NewDocument()).text.append(900, ' ');
  for (size_t i = 0; i < 2000; i += 7) documents.push_back({documents[i].id, history.Text()});
  history.Commit(documents, {documents[1].id, documents[1999].id});
  Must(Check(history.path()));
  for (const Document& document : Contents(history.searcher())) {
    ASSERT_TRUE(document == history.documents().at(document.id));
  }
  EXPECT_EQ(history.searcher().stats().documents, 1998);
}

TEST(Writer, RefusesMalformedDocumentsAndGoesOn) {
  const Scratch scratch;
  Writer writer = Must(Writer::Open(scratch.path(), {.create = true}));
  const auto with = [](std::vector<Field> fields) {
    return Document{.id = "a", .fields = std::move(fields)};
  };
  for (const Document& document :
       {Document{"", "text"}, Document{std::string(kMaxIdBytes + 1, 'x')}, Document{"a", "\xc3"},
        Document{"a", "text", "\xff"}, with({{"id", "x"}}), with({{"k", "1"}, {"k", "2"}}),
        with({{"k", "{", true}}), with({{"k", "1x", true}}), with({{"k", "1,2", true}})}) {
    EXPECT_TRUE(absl::IsInvalidArgument(writer.Add(document).status()));
  }
  Must(writer.Add(with({{"k", "[123456789012345678901234567890]", true}})));
  EXPECT_EQ(Must(writer.Commit()).documents, 1);
}

TEST(Writer, WithoutACommitLeavesNothing) {
  const Scratch scratch;
  Must(Must(Writer::Open(scratch / "new", {.create = true})).Add({"a", "apple"}));
  EXPECT_FALSE(std::filesystem::exists(scratch / "new"));
  EXPECT_TRUE(absl::IsNotFound(Writer::Open(scratch / "new").status()));
}

TEST(Writer, KeepsItsSettings) {
  const Scratch scratch;
  Add(scratch.path(), {{"a", "apple"}}, {},
      {Preset::kSklearn, StopWords{StopWords::Kind::kEnglish}});
  Add(scratch.path(), {{"b", "the pear"}}, {}, {Preset::kSklearn});
  EXPECT_EQ(Latest(scratch.path()).stats().terms, 2);
  EXPECT_THAT(WithFlags(Writer::Open(scratch.path(), {.settings = {.ngrams = 2}}).status()),
              HasSubstr("--preset sklearn --stop-words english"));
}

TEST(LongLife, SmallCommitsLeaveFewFilesAndSegments) {
  History history(2, 1 << 16);
  for (int i = 0; i < 150; ++i) history.Add(1);
  EXPECT_LE(history.searcher().stats().segments, 3);
  EXPECT_LE(Files(history.path()).size(), 20);
  Must(Check(history.path()));
}

TEST(LongLife, RemovedDocumentsGiveTheirSpaceBack) {
  History history(3, 1000);
  history.Add(3000);
  const uint64_t full = history.searcher().stats().bytes;
  for (int i = 0; i < 29; ++i) history.Remove(100);
  EXPECT_LT(history.searcher().stats().bytes, full / 3);
}

TEST(LongLife, OneLargeRemovedDocumentGivesItsSpaceBack) {
  History history(6, 1000);
  Document book{"book"};
  while (book.text.size() < 1000000) book.text += history.Text();
  history.Add(100);
  history.Commit({book});
  const uint64_t full = history.searcher().stats().bytes;
  history.Commit({}, {"book"});
  EXPECT_LT(history.searcher().stats().bytes, full / 3);
}

TEST(LongLife, CompactLeavesNoRemovedText) {
  History history(4, 1000);
  history.Add(100);
  history.Commit({{"zzsecret", "zzsecret", "zzsecret", "zzsecret", {{"zzsecret", "zzsecret"}}}});
  const auto traces = [&] {
    return std::ranges::count_if(Files(history.path()), [](const auto& file) {
      return ReadFile(file).contains("zzsecret");
    });
  };
  history.Add(10);
  history.Commit({}, {"zzsecret"});
  ASSERT_GT(traces(), 0);
  Must(Compact(history.path()));
  EXPECT_EQ(traces(), 0);
  EXPECT_EQ(history.searcher().stats().segments, 1);
}

TEST(LongLife, TermsThatComeAndGoLeaveNothingBehind) {
  History history(7, 1000);
  uint64_t early_bytes = 0;
  for (int round = 0; round < 40; ++round) {
    Document passing{"passing"};
    for (int i = 0; i < 2000; ++i) absl::StrAppend(&passing.text, " t", round, "x", i);
    history.Commit({passing});
    const Query query = Query::Text(absl::StrCat("t", round, "x7 t", round - 1, "x7"));
    ASSERT_EQ(Difference(Must(history.searcher().Search(query)), history.model().Search(query, {})),
              "");
    if (round != 10 && round != 39) continue;
    Must(Compact(history.path()));
    if (round == 10) early_bytes = history.searcher().stats().bytes;
  }
  EXPECT_LT(history.searcher().stats().bytes, early_bytes + 1000);
  Must(Check(history.path()));
}

// Computed as a difference, the IDF of a term in every document may fall just short of 1.
TEST(Writer, JudgesSimilarityBesideATermThatAllHold) {
  const Scratch scratch;
  Writer writer = Must(Writer::Open(scratch.path(), {.create = true}));
  for (int i = 0; i < 40; ++i) {
    const std::string id = "own" + std::to_string(i);
    Must(writer.Add({id, "common " + id}, {.unless_similar = 0.9}));
  }
  EXPECT_EQ(Must(writer.Commit()).added, 40);
}

TEST(Waiting, EndsWhenTheCallerSaysSo) {
  const Scratch scratch;
  const Writer holder = Must(Writer::Open(scratch.path(), {.create = true}));
  int calls = 0;
  const auto thrice = [&](std::chrono::duration<double>) { return ++calls < 3; };
  EXPECT_TRUE(absl::IsCancelled(Writer::Open(scratch.path(), {.on_wait = thrice}).status()));
  EXPECT_EQ(calls, 3);
}

TEST(LongTexts, AreCountedInPartsAndComeBackWhole) {
  constexpr uint32_t kTimes = 400'000;  // past a million words, at which the counts are folded
  std::string text;
  for (uint32_t i = 0; i < kTimes; ++i) text += i % 2 == 0 ? "red fish\nblue " : "red fish é ";
  const Scratch scratch;
  Add(scratch.path(), {{"short", "red"}, {"long", text}, {"after", "blue"}}, {},
      {.ngrams = 2, .weights = {{"text", 2}}});
  Must(Compact(scratch.path()));
  const Searcher searcher = Latest(scratch.path());
  EXPECT_TRUE(Must(searcher.Get("long")).text == text);
  std::map<std::string, uint32_t> counts;
  for (const WeightedTerm& term : Must(searcher.Vector("long"))) counts[term.term] = term.count;
  EXPECT_EQ(counts, (std::map<std::string, uint32_t>{{"red", 2 * kTimes},
                                                     {"fish", 2 * kTimes},
                                                     {"red fish", 2 * kTimes},
                                                     {"blue", kTimes},
                                                     {"é", kTimes},
                                                     {"fish blue", kTimes},
                                                     {"fish é", kTimes},
                                                     {"blue red", kTimes},
                                                     {"é red", kTimes - 2}}));
}

TEST(Compacting, PacksTextsMoreTightlyOnce) {
  std::vector<Document> documents(
      2000, {"", "The same long sentence, which a search for repeats makes very short indeed."});
  for (size_t i = 0; i < documents.size(); ++i) documents[i].id = std::to_string(i);
  const Scratch scratch;
  Add(scratch.path(), documents);
  const auto segment = [&] { return Latest(scratch.path()).context().snapshot().entry(0).id(); };
  const uint64_t before = Latest(scratch.path()).stats().bytes;
  Must(Compact(scratch.path()));
  EXPECT_LT(Latest(scratch.path()).stats().bytes, before - 5000);
  const uint64_t packed = segment();
  Must(Compact(scratch.path()));
  EXPECT_EQ(segment(), packed);
}

}  // namespace
}  // namespace docsim::testing
