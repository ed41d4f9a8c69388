#include <gmock/gmock.h>

#include <cmath>

#include "docsim/condition.h"
#include "docsim/dedupe.h"
#include "docsim/maintenance.h"
#include "storage/index_folder.h"
#include "storage/record_file.h"
#include "tests/support/scratch.h"

// tests/formats/README.md says what the fixtures hold.

namespace docsim::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;

void ExpectWhole(const fs::path& index) {
  Must(Check(index));
  const Searcher searcher = Latest(index);
  const std::vector<Document> documents = Contents(searcher);
  ASSERT_EQ(documents.size(), 24);
  EXPECT_TRUE(
      Must(searcher.Get("a")) ==
      (Document{"a", "apple banana", "Äpfel", "fruit", {{"year", "2026", true}, {"note", "x"}}}));
  EXPECT_EQ(Must(searcher.Vector("loud")).at(0).count, 70000);
  EXPECT_EQ(searcher.stats().empty, 1);
  EXPECT_TRUE(absl::IsNotFound(searcher.Get("gone").status()));
  const std::vector<Hit> hits = Must(searcher.Search(Query::Title("äpfel")));
  ASSERT_THAT(Ids(hits), ElementsAre("b"));
  // apple is in 2 of 24 documents, and banana and cherry in 1 each.
  const double shared = std::pow(std::log(25.0 / 3) + 1, 2);
  EXPECT_NEAR(hits[0].score, shared / (shared + std::pow(std::log(25.0 / 2) + 1, 2)), 1e-9);

  Add(index, {{"c", "apple durian"}});
  Remove(index, {"b"});
  EXPECT_THAT(Ids(Must(Latest(index).Search(Query::Id("a")))), ElementsAre("c"));
  Must(Check(index));
}

class Format : public ::testing::TestWithParam<const char*> {
 protected:
  fs::path Copy(const char* name) const {
    CopyTree(fs::path(DOCSIM_TESTS_FOLDER) / "formats" / GetParam() / name, scratch_ / name);
    return scratch_ / name;
  }

  Scratch scratch_;
};

TEST_P(Format, ItsIndexOpensWhole) { ExpectWhole(Copy("index")); }

TEST_P(Format, ItsIndexGivesTheExpandedHitsOfANewOne) {
  const fs::path index = Copy("index");
  const Searcher old = Latest(index);
  Must(Reindex(index, {}));
  size_t second_hits = 0;
  for (const std::string& id : Must(old.Select({}))) {
    const std::vector<Hit> hits = Must(old.Search(Query::Id(id), {.k = 5, .expand = true}));
    EXPECT_EQ(Ids(hits), Ids(Must(Latest(index).Search(Query::Id(id), {.k = 5, .expand = true}))));
    second_hits += hits.size() > 3;
  }
  EXPECT_GT(second_hits, 0);
}

TEST_P(Format, ItsBackupRestoresWholeAndTakesMore) {
  const fs::path backups = Copy("backups");
  Must(Restore(backups, scratch_ / "restored"));
  ExpectWhole(scratch_ / "restored");
  EXPECT_EQ(Must(Backup(scratch_ / "restored", backups)).number, 2);
}

TEST_P(Format, StaysThroughABackupAndARestoreSoThatItsReleaseCanGoOn) {
  const fs::path backups = Copy("backups");
  Must(Backup(Copy("index"), backups));
  Must(Restore(backups, scratch_ / "restored"));
  proto::BackupMark mark;
  Must(storage::ReadRecord(*Must(storage::Folder::Open(backups)), storage::kBackupMarkName, mark));
  EXPECT_EQ(std::to_string(mark.format()), GetParam());
  const auto restored = Must(storage::Folder::Open(scratch_ / "restored"));
  EXPECT_EQ(std::to_string(Must(storage::ReadHead(*restored)).format()), GetParam());
}

TEST_P(Format, ItsStoredOrderStandsForThatOfAddition) {
  const fs::path index = Copy("index");
  std::vector<Document> documents = Contents(Latest(index));
  std::vector<std::string> expected = Must(Latest(index).Select({}));
  Add(index, {{"new", "one story"}});
  expected.emplace_back("new");
  // All become copies, in another order and in two commits.
  std::ranges::reverse(documents);
  for (Document& document : documents) document = {document.id, "one story"};
  Add(index, {documents.begin(), documents.begin() + 10}, {.replace = true});
  Add(index, {documents.begin() + 10, documents.end()}, {.replace = true});
  Must(Reindex(index, {}));

  const auto copies = Must(ListCopies(Latest(index), {}));
  std::vector<std::string> walked = {copies.at(0).similar_to};
  for (const auto& copy : copies) walked.push_back(copy.id);
  EXPECT_EQ(walked, expected);
}

INSTANTIATE_TEST_SUITE_P(Released, Format, ::testing::Values("1", "2"));

// Its backups do not say where their index is.
TEST(FirstFormat, ARestoredCopyDeletesNoneOfItsBackupsUnasked) {
  const Scratch scratch;
  CopyTree(fs::path(DOCSIM_TESTS_FOLDER) / "formats/1", scratch / "1");
  const fs::path backups = scratch / "1/backups";
  Must(Restore(backups, scratch / "restored"));
  Add(scratch / "restored", {{"trial", "words"}});
  EXPECT_TRUE(
      absl::IsFailedPrecondition(Backup(scratch / "restored", backups, {.keep = 1}).status()));
  EXPECT_EQ(Must(Backup(scratch / "1/index", backups, {.keep = 1})).number, 2);
}

TEST(SecondFormat, ItsLargeIndexOpensWhole) {
  const Scratch scratch;
  const fs::path index = scratch / "index";
  CopyTree(fs::path(DOCSIM_TESTS_FOLDER) / "formats/2/large", index);
  Must(Check(index));
  const Searcher searcher = Latest(index);
  EXPECT_EQ(Must(searcher.Select({{Must(ParseCondition("year=2001"))}})).size(), 127);
  EXPECT_THAT(Ids(Must(searcher.Search(Query::Title("part 2"), {.k = 1}))), ElementsAre("514"));
  EXPECT_EQ(Must(searcher.Get("1")).text, "storms at sea");
}

std::vector<std::string> TermsOf(const fs::path& index, const std::string& id) {
  std::vector<std::string> terms;
  for (const WeightedTerm& term : Must(Latest(index).Vector(id))) terms.push_back(term.term);
  std::ranges::sort(terms);
  return terms;
}

TEST(FirstEdition, KeepsItsWordsThroughChangesUntilItIsReindexed) {
  const Scratch scratch;
  const fs::path index = scratch / "index";
  CopyTree(fs::path(DOCSIM_TESTS_FOLDER) / "formats/1/standard", index);
  const std::vector<std::string> first = {"c", "ended.rain", "kenya's", "l'école", "ελλάδα"};
  EXPECT_EQ(TermsOf(index, "words"), first);
  EXPECT_THAT(Ids(Must(Latest(index).Search(Query::Text("Kenya's")))), ElementsAre("words"));
  EXPECT_THAT(Must(Latest(index).Search(Query::Text("zebra"))), ElementsAre());

  Document twin = Must(Latest(index).Get("words"));
  twin.id = "twin";
  Add(index, {twin}, {}, {.preset = Preset::kStandard});
  Remove(index, {"other"});  // so that compact gives out the term ids afresh
  Must(Compact(index));
  Must(Check(index));
  EXPECT_EQ(TermsOf(index, "twin"), first);

  Must(Reindex(index, {}));
  Must(Check(index));
  EXPECT_EQ(Latest(index).settings(), Settings());
  EXPECT_THAT(TermsOf(index, "twin"),
              ElementsAre("c++", "ended", "kenya", "not", "rain", "zebra", "école", "ελλαδα"));
}

TEST(SecondEdition, GivesANewDocumentTheTermsOfAStoredOne) {
  const Scratch scratch;
  const fs::path index = scratch / "index";
  CopyTree(fs::path(DOCSIM_TESTS_FOLDER) / "formats/2/standard", index);
  Document twin = Must(Latest(index).Get("words"));
  twin.id = "twin";
  Add(index, {twin}, {}, {.preset = Preset::kStandard});
  EXPECT_EQ(TermsOf(index, "twin"), TermsOf(index, "words"));
  Must(Check(index));
}

}  // namespace
}  // namespace docsim::testing
