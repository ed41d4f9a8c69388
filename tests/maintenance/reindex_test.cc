#include <gmock/gmock.h>

#include "docsim/maintenance.h"
#include "index/format/keys.h"
#include "index/format/stored_settings.h"
#include "index/search/context.h"
#include "storage/write_session.h"
#include "tests/support/scratch.h"
#include "tests/support/stemming.h"

namespace docsim::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Reindexed : public ::testing::Test {
 protected:
  proto::Commit Commit() const { return Latest(index_).context().snapshot().commit(); }

  // As if a build whose stemmer left every word alone had made the index.
  void ClaimAnotherStemmer() const {
    proto::Settings settings = EncodeSettings(Resolve({.stem = "english"}));
    settings.set_analysis_version("rules 1, Snowball of old");
    const auto session = Must(storage::WriteSession::Open(index_, false, {}));
    proto::Commit commit = session->base()->commit();
    commit.set_generation(commit.generation() + 1);
    commit.set_id(storage::RandomId());
    storage::TableWriter table = Must(session->NewStateTable());
    Must(table.Put(kSettingsKey, settings));
    Must(session->Publish(std::move(table), commit));
  }

  Scratch scratch_;
  std::filesystem::path index_ = scratch_ / "index";
};

TEST_F(Reindexed, KeepsTheOrderTheKnownKeysAndTheBackups) {
  SKIP_WITHOUT_STEMMER();
  Add(index_, {{"z", "dogs"}, {"gone", "cats", {}, {}, {{"draft", "yes"}}}, {"a", "dog"}});
  Remove(index_, {"gone"});
  Must(Backup(index_, scratch_ / "backups"));
  const Index open = Must(Index::Open(index_));
  const Searcher before = Must(open.Latest());
  EXPECT_THAT(Ids(Must(before.Search(Query::Text("dogs")))), ElementsAre("z"));

  Must(Reindex(index_, {.stem = "english"}));
  const Searcher after = Must(open.Latest());
  EXPECT_THAT(Ids(Must(after.Search(Query::Text("dogs")))), ElementsAre("a", "z"));
  EXPECT_THAT(Ids(Must(before.Search(Query::Text("dogs")))), ElementsAre("z"));
  EXPECT_THAT(Must(after.Select({{Must(ParseCondition("not draft=yes"))}})), ElementsAre("z", "a"));
  EXPECT_EQ(Must(Backup(index_, scratch_ / "backups")).number, 2);

  Must(Restore(scratch_ / "backups", index_, {.backup = 1, .replace = true}));
  EXPECT_THAT(Ids(Must(Must(open.Latest()).Search(Query::Text("dogs")))), ElementsAre("z"));
}

TEST_F(Reindexed, FreesDeadTermIdsAsCompactDoes) {
  for (const bool compacts : {false, true}) {
    Add(index_, {{"a", "kept words"}, {"b", "one two three"}});
    Remove(index_, {"b"});
    ASSERT_EQ(Commit().next_term(), 5);
    Must(compacts ? Compact(index_) : Reindex(index_, {}).status());
    EXPECT_EQ(Commit().next_term(), 2);
    Must(Check(index_));
  }
}

TEST_F(Reindexed, MayBeEmptyAndTakesNoBadSettings) {
  Add(index_, {{"a", "words"}});
  const uint64_t commit = Commit().id();
  EXPECT_TRUE(
      absl::IsInvalidArgument(Reindex(index_, {.weights = {{"text", 0}, {"title", 0}}}).status()));
  EXPECT_THAT(Reindex(index_, {.stem = "elvish"}).status().ToString(), HasSubstr("elvish"));
  EXPECT_EQ(Commit().id(), commit);
  Remove(index_, {"a"});
  Must(Reindex(index_, {.ngrams = 2}));
  Must(Check(index_));
  EXPECT_EQ(Latest(index_).settings().ngrams, 2);
}

TEST_F(Reindexed, IsNeededWhereAnotherBuildGaveOtherTerms) {
  SKIP_WITHOUT_STEMMER();
  Add(index_, {{"a", "running dogs"}, {"b", "running cats"}, {"c", "fish"}});
  ClaimAnotherStemmer();
  const auto add = [&] { return Must(Writer::Open(index_, {})).Add({"d", "run"}).status(); };
  for (const absl::Status& refusal :
       {Latest(index_).Search(Query::Text("run")).status(), add(), Check(index_)}) {
    EXPECT_TRUE(absl::IsFailedPrecondition(refusal));
    EXPECT_THAT(refusal.ToString(), HasSubstr("reindex"));
  }
  EXPECT_THAT(Ids(Must(Latest(index_).Search(Query::Id("a")))), ElementsAre("b"));
  Remove(index_, {"c"});
  Must(Compact(index_));
  EXPECT_EQ(Must(Latest(index_).Vector("a")).at(0).term, "dogs");
  EXPECT_FALSE(add().ok());

  Must(Reindex(index_, {}));
  EXPECT_THAT(Ids(Must(Latest(index_).Search(Query::Text("dog")))), ElementsAre("a"));
}

TEST_F(Reindexed, OpensAStemmedIndexToABuildWithoutAStemmer) {
  if (!Stemmer::Build().empty()) GTEST_SKIP() << "this build has a stemmer";
  Add(index_, {{"a", "red fish"}, {"b", "red cats"}});
  ClaimAnotherStemmer();
  EXPECT_THAT(Ids(Must(Latest(index_).Search(Query::Id("a")))), ElementsAre("b"));
  EXPECT_THAT(Latest(index_).Search(Query::Text("fish")).status().ToString(),
              HasSubstr("has no stemmer"));
  Must(Reindex(index_, {.stem = ""}));
  EXPECT_THAT(Ids(Must(Latest(index_).Search(Query::Text("fish")))), ElementsAre("a"));
}

TEST_F(Reindexed, IsNotNeededWhereAnotherBuildGaveTheSameTerms) {
  SKIP_WITHOUT_STEMMER();
  Add(index_, {{"a", "red fish"}});
  ClaimAnotherStemmer();
  EXPECT_THAT(Ids(Must(Latest(index_).Search(Query::Text("fishes")))), ElementsAre("a"));
  Add(index_, {{"b", "running"}});
  std::string version;
  const Settings settings =
      Must(LoadSettings(Latest(index_).context().snapshot().database(), &version));
  EXPECT_THAT(version, HasSubstr("Unicode"));
  EXPECT_EQ(settings.stem, "english");
}

}  // namespace
}  // namespace docsim::testing
