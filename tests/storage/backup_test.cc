#include <gmock/gmock.h>

#include "docsim/maintenance.h"
#include "tests/support/history.h"

namespace docsim::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::Field;

class Backups : public ::testing::Test {
 protected:
  Backups() {
    Add(index_, {{"a", "apple"}});
    Must(Backup(index_, backups_));
  }

  Scratch scratch_;
  fs::path index_ = scratch_ / "index";
  fs::path backups_ = scratch_ / "backups";
};

TEST_F(Backups, KeepDropsTheOldestAndAnyOtherCanBeRestored) {
  for (const char* id : {"b", "c"}) {
    Add(index_, {{id, "pear"}});
    Must(Backup(index_, backups_, {.keep = 2}));
  }
  EXPECT_THAT(Must(ListBackups(backups_, true)),
              ElementsAre(Field(&BackupInfo::documents, 2), Field(&BackupInfo::documents, 3)));
  EXPECT_TRUE(absl::IsNotFound(Restore(backups_, scratch_ / "old", {.backup = 1}).status()));
  Must(Restore(backups_, scratch_ / "old", {.backup = 2}));
  EXPECT_EQ(Add(scratch_ / "old", {{"d", "plum"}}).documents, 3);
}

TEST_F(Backups, ACopyTakesOverOnlyOnceTheOriginalHasGone) {
  const fs::path copy = scratch_ / "copy";
  Must(Restore(backups_, copy));
  Remove(copy, {"a"});
  EXPECT_THAT(Backup(copy, backups_, {.keep = 1}).status().ToString(),
              ::testing::HasSubstr("this is a copy"));
  EXPECT_THAT(Must(ListBackups(backups_, true)), ElementsAre(Field(&BackupInfo::documents, 1)));

  fs::create_directory_symlink(index_, scratch_ / "link");
  EXPECT_EQ(Must(Backup(scratch_ / "link", backups_)).number, 2);

  fs::rename(index_, scratch_ / "moved");
  EXPECT_EQ(Must(Backup(copy, backups_)).number, 3);
  EXPECT_TRUE(absl::IsFailedPrecondition(Backup(scratch_ / "moved", backups_).status()));
}

TEST_F(Backups, ADamagedOneDoesNotCountAsKeptAndHidesNoOther) {
  Must(Backup(index_, backups_));
  WriteFile(backups_ / "meta/2", "ruined");
  Must(Backup(index_, backups_, {.keep = 2}));
  EXPECT_THAT(WithFlags(ListBackups(backups_).status()), ::testing::EndsWith("found in: 1, 3"));
  Must(Backup(index_, backups_, {.keep = 2}));
  EXPECT_THAT(Must(ListBackups(backups_)),
              ElementsAre(Field(&BackupInfo::number, 3), Field(&BackupInfo::number, 4)));
}

TEST_F(Backups, OneMoreDocumentAddsLittle) {
  History history(1, 1 << 16);
  history.Add(20000);
  const auto size_after_backup = [&] {
    Must(Backup(history.path(), scratch_ / "large"));
    uintmax_t bytes = 0;
    for (const fs::path& file : Files(scratch_ / "large")) bytes += fs::file_size(file);
    return bytes;
  };
  const uintmax_t first = size_after_backup();
  history.Add(1);
  EXPECT_LT(size_after_backup(), first + first / 20);
}

TEST_F(Backups, AFolderWithAnythingElseIsRefused) {
  Add(scratch_ / "other", {{"x", "other"}});
  EXPECT_TRUE(absl::IsFailedPrecondition(Backup(scratch_ / "other", backups_).status()));
  EXPECT_TRUE(absl::IsFailedPrecondition(Backup(index_, scratch_ / "other").status()));
  EXPECT_TRUE(absl::IsFailedPrecondition(Backup(index_, index_ / "staging").status()));
  for (const char* name : {"notes.txt", "shared_checksum/notes.txt", "private/1/notes.txt"}) {
    WriteFile(backups_ / name, "mine");
    EXPECT_TRUE(absl::IsFailedPrecondition(Backup(index_, backups_, {.keep = 1}).status()));
    EXPECT_TRUE(fs::remove(backups_ / name));
  }
}

TEST_F(Backups, RestoreNeverEmptiesAStrangersFolder) {
  fs::create_directory(scratch_ / "photos");
  WriteFile(scratch_ / "photos/cat.jpg", "mine");
  EXPECT_TRUE(absl::IsFailedPrecondition(
      Restore(backups_, scratch_ / "photos", {.replace = true}).status()));
  EXPECT_THAT(Files(scratch_ / "photos"), ElementsAre(scratch_ / "photos/cat.jpg"));
  EXPECT_TRUE(absl::IsAlreadyExists(Restore(backups_, index_).status()));
}

TEST_F(Backups, ADamagedOneLeavesTheTargetAsItWas) {
  Add(index_, {{"b", "pear"}});
  for (const fs::path& file : Files(backups_)) {
    if (file.filename() == "DOCSIM-BACKUPS") continue;
    const std::string sound = ReadFile(file);
    std::string flipped = sound;
    flipped[sound.size() - 3] ^= 1;
    WriteFile(file, flipped);
    EXPECT_TRUE(absl::IsDataLoss(ListBackups(backups_, true).status())) << file;
    EXPECT_TRUE(absl::IsDataLoss(Restore(backups_, index_, {.replace = true}).status())) << file;
    EXPECT_EQ(Latest(index_).stats().documents, 2);
    WriteFile(file, sound);
  }
}

TEST_F(Backups, AnOpenIndexFollowsARestoreThatReusesNumbersAndTermIds) {
  const Index open = Must(Index::Open(index_));
  Add(index_, {{"b", "zebra"}});
  EXPECT_THAT(Ids(Must(Must(open.Latest()).Search(Query::Text("zebra")))), ElementsAre("b"));
  Must(Restore(backups_, index_, {.replace = true}));
  Add(index_, {{"c", "horse"}});
  EXPECT_THAT(Ids(Must(Must(open.Latest()).Search(Query::Text("zebra")))), ElementsAre());
  EXPECT_THAT(Ids(Must(Must(open.Latest()).Search(Query::Text("horse")))), ElementsAre("c"));
}

}  // namespace
}  // namespace docsim::testing
