#include <fcntl.h>
#include <gmock/gmock.h>

#include <atomic>
#include <future>

#include "absl/strings/str_cat.h"
#include "docsim/maintenance.h"
#include "index/write/transaction.h"
#include "storage/backup.h"
#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using Disk = std::shared_ptr<storage::Probe>;
using Picture = std::map<fs::path, std::string>;

Picture PictureOf(const fs::path& folder) {
  Picture picture;
  for (const fs::path& file : Files(folder))
    picture[file.lexically_relative(folder)] = ReadFile(file);
  return picture;
}

// Does something to the folders just before the Nth call that follows the taking of the lock.
class Meddler : public storage::Probe {
 public:
  Meddler(size_t before, std::function<void()> meddle)
      : before_(before), meddle_(std::move(meddle)) {}

  int64_t Run(storage::Call call, const storage::Path&, storage::SystemCall run) override {
    locked_ = locked_ || call == storage::Call::kAppend;
    if (locked_ && calls_++ == before_) meddle_();
    return run();
  }

  bool meddled() const { return calls_ > before_; }

 private:
  const size_t before_;
  const std::function<void()> meddle_;
  std::atomic<bool> locked_ = false;
  std::atomic<size_t> calls_ = 0;
};

enum class Move { kSwap, kRebuild, kRelink };

class Moves : public ::testing::TestWithParam<Move> {
 protected:
  Moves() {
    fs::create_directory(work_);
    Add(scratch_ / "other", {{"x", "other"}});
    Must(Backup(scratch_ / "other", scratch_ / "other backups"));
  }

  absl::Status AddOne(const Disk& disk) const {
    ASSIGN_OR_RETURN(auto transaction,
                     Transaction::Open({index_, disk}, {.create = true, .threads = 1}));
    Writer writer(std::move(transaction));
    RETURN_IF_ERROR(writer.Add({"new", "pear"}).status());
    return writer.Commit().status();
  }

  // At each call of `operation` in turn, a copy of `other` takes the place of `victim`. It must
  // stay as it is to the byte. `inspect` gets the folder that was moved away, if it is still there.
  void MeddleAtEach(const fs::path& victim, const fs::path& other,
                    const std::function<absl::Status(const Disk&)>& operation,
                    const std::function<void(const fs::path&, bool done)>& inspect) {
    CopyTree(work_, scratch_ / "start");
    const fs::path away = work_ / "away";
    const auto meddle = [&] {
      if (GetParam() == Move::kSwap) fs::rename(victim, away);
      // Another thread of the operation may add or rename files meanwhile.
      for (std::error_code error; fs::exists(victim);) fs::remove_all(victim, error);
      CopyTree(other, victim);
    };
    size_t failures = 0;
    for (size_t n = 0;; n += 2) {
      SCOPED_TRACE(absl::StrCat("call ", n));
      CopyTree(scratch_ / "start", work_);
      if (GetParam() == Move::kRelink) {
        fs::exists(victim) ? fs::rename(victim, away) : void(fs::create_directory(away));
        fs::create_directory_symlink(away, victim);
      }
      const auto meddler = std::make_shared<Meddler>(n, meddle);
      const absl::Status status = operation(meddler);
      if (!meddler->meddled()) break;
      ASSERT_TRUE(PictureOf(victim) == PictureOf(other)) << status;
      ASSERT_TRUE(status.ok() || absl::IsAborted(status)) << status;
      failures += !status.ok();
      if (GetParam() != Move::kRebuild) inspect(away, status.ok());
    }
    EXPECT_GT(failures, 10);
  }

  static uint64_t SoundSize(const fs::path& index) {
    Must(Check(index));
    return Latest(index).stats().documents;
  }

  Scratch scratch_;
  fs::path work_ = scratch_ / "work";
  fs::path index_ = work_ / "index";
  fs::path backups_ = work_ / "backups";
};

TEST_P(Moves, UnderAnAdd) {
  Add(index_, {{"a", "apple"}});
  MeddleAtEach(
      index_, scratch_ / "other", [&](const Disk& disk) { return AddOne(disk); },
      [](const fs::path& away, bool done) { EXPECT_GE(SoundSize(away), done ? 2 : 1); });
}

TEST_P(Moves, UnderAFirstAdd) {
  MeddleAtEach(
      index_, scratch_ / "other", [&](const Disk& disk) { return AddOne(disk); },
      [](const fs::path& away, bool done) {
        if (done || !absl::IsNotFound(Index::Open(away).status())) {
          EXPECT_EQ(SoundSize(away), 1);
        }
      });
}

TEST_P(Moves, UnderARestore) {
  Add(index_, {{"a", "apple"}});
  Must(Backup(index_, backups_));
  Add(index_, {{"b", "pear"}});
  MeddleAtEach(
      index_, scratch_ / "other",
      [&](const Disk& disk) {
        return storage::Restore(backups_, {index_, disk}, {.replace = true}).status();
      },
      [](const fs::path& away, bool done) { EXPECT_LE(SoundSize(away), done ? 1 : 2); });
}

TEST_P(Moves, UnderABackup) {
  Add(index_, {{"a", "apple"}});
  Must(Backup(index_, backups_));
  Add(index_, {{"b", "pear"}});
  MeddleAtEach(
      backups_, scratch_ / "other backups",
      [&](const Disk& disk) {
        return storage::Backup(index_, {backups_, disk}, {.keep = 1}).status();
      },
      [](const fs::path& away, bool done) {
        EXPECT_GE(Must(ListBackups(away, /*verify=*/true)).back().documents, done ? 2 : 1);
      });
}

INSTANTIATE_TEST_SUITE_P(Each, Moves,
                         ::testing::Values(Move::kSwap, Move::kRebuild, Move::kRelink));

TEST(Links, AWriterGoesThroughNoneWithinTheIndex) {
  const Scratch scratch;
  fs::create_directory(scratch / "mine");
  WriteFile(scratch / "mine/0.sst", "mine");
  for (const char* name : {"staging", "docsim.lock", "DOCSIM.new", "db"}) {
    const fs::path index = scratch / name;
    Add(index, {{"a", "apple"}});
    const bool is_folder = !fs::path(name).has_extension();
    if (name == std::string("db")) fs::rename(index / name, scratch / "mine/db");
    fs::remove(index / name);
    fs::create_symlink(scratch / (name[1] == 'b' ? "mine/db"
                                  : is_folder    ? "mine"
                                                 : "mine/0.sst"),
                       index / name);
    const Picture before = PictureOf(scratch / "mine");
    absl::StatusOr<Writer> writer = Writer::Open(index);
    if (writer.ok()) {
      Must(writer->Add({"b", "pear"}));
      Must(writer->Commit());
    }
    if (is_folder) {
      EXPECT_THAT(writer.status().ToString(), HasSubstr("is a link"));
    }
    EXPECT_TRUE(PictureOf(scratch / "mine") == before) << name;
    Must(Check(index));
  }
}

TEST(Links, ACopyByHardLinksIsLeftAlone) {
  const Scratch scratch;
  Add(scratch / "index", {{"a", "apple"}});
  fs::copy(scratch / "index", scratch / "copy",
           fs::copy_options::recursive | fs::copy_options::create_hard_links);
  const Picture before = PictureOf(scratch / "copy");
  Add(scratch / "index", {{"b", "pear"}});
  Must(Compact(scratch / "index"));
  EXPECT_TRUE(PictureOf(scratch / "copy") == before);
}

// As on FAT, and on some network and container mounts.
struct WithoutLinks : storage::Probe {
  int64_t Run(storage::Call call, const fs::path&, storage::SystemCall run) override {
    if (call != storage::Call::kLink) return run();
    ++refused;
    errno = EPERM;
    return -1;
  }

  std::atomic<int> refused = 0;
};

TEST(Links, AreNotNeeded) {
  const Scratch scratch;
  const auto disk = std::make_shared<WithoutLinks>();
  for (const char* id : {"a", "b"}) {
    Writer writer(Must(Transaction::Open({scratch / "index", disk}, {.create = true})));
    Must(writer.Add({id, "pear"}));
    Must(writer.Commit());
  }
  Must(storage::Backup({scratch / "index", disk}, {scratch / "backups", disk}, {}));
  Must(storage::Restore({scratch / "backups", disk}, {scratch / "copy", disk}, {}));
  EXPECT_GT(disk->refused, 0);
  EXPECT_EQ(Contents(Latest(scratch / "copy")).size(), 2);
  Must(Check(scratch / "copy"));
}

TEST(Lock, HoldsThoughItsFileIsDeleted) {
  const Scratch scratch;
  Add(scratch.path(), {{"a", "apple"}});
  const Writer first = Must(Writer::Open(scratch.path()));
  fs::remove(scratch / "docsim.lock");
  EXPECT_TRUE(absl::IsUnavailable(Writer::Open(scratch.path(), {.wait = {}}).status()));
}

TEST(Lock, AWaitingWriterFollowsThePath) {
  const Scratch scratch;
  Add(scratch / "index", {{"a", "apple"}});
  Add(scratch / "next", {{"x", "other"}});
  std::optional<Writer> holder = Must(Writer::Open(scratch / "index"));
  auto waiter = std::async(std::launch::async, [&] { Add(scratch / "index", {{"b", "pear"}}); });
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  const fs::path from = scratch / "next";
  const fs::path to = scratch / "index";
  ASSERT_EQ(renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_EXCHANGE), 0);
  holder.reset();
  waiter.get();
  EXPECT_EQ(Contents(Latest(to)).size(), 2);
  EXPECT_EQ(Contents(Latest(from)).size(), 1);
}

TEST(Strangers, NamesAloneMakeNoIndex) {
  const Scratch scratch;
  Add(scratch / "index", {{"a", "apple"}});
  Must(Backup(scratch / "index", scratch / "backups"));
  const std::vector<const char*> folders[] = {
      {"DOCSIM", "staging/f"},
      {"DOCSIM"},
      {"DOCSIM/notes.txt"},
      {"docsim.lock", "db/000001.sst", "db/CURRENT"},
      {"DOCSIM", "docsim.lock", "db/000001.sst", "staging/1.sst"}};
  const fs::path mine = scratch / "mine";
  for (const std::vector<const char*>& names : folders) {
    fs::remove_all(mine);
    for (const char* name : names) {
      fs::create_directories((mine / name).parent_path());
      WriteFile(mine / name, "x");
    }
    const Picture before = PictureOf(mine);
    EXPECT_TRUE(absl::IsFailedPrecondition(Writer::Open(mine, {.create = true}).status()));
    EXPECT_TRUE(
        absl::IsFailedPrecondition(Restore(scratch / "backups", mine, {.replace = true}).status()));
    EXPECT_TRUE(absl::IsFailedPrecondition(Salvage(mine, nullptr).status()));
    EXPECT_FALSE(IsDocsimFolder(mine));
    EXPECT_TRUE(PictureOf(mine) == before);
  }
}

TEST(Strangers, TheirFilesWithinAnIndexStay) {
  const Scratch scratch;
  const fs::path index = scratch / "index";
  Add(index, {{"a", "apple"}});
  Must(Backup(index, scratch / "backups"));
  WriteFile(index / "db/notes.txt", "mine");
  Must(Restore(scratch / "backups", index, {.replace = true}));
  Add(index, {{"b", "pear"}});
  EXPECT_THAT(Restore(scratch / "backups", index, {.replace = true}).status().ToString(),
              HasSubstr("docsim did not make"));
  EXPECT_THAT(Files(index, "notes"), ::testing::SizeIs(1));
}

}  // namespace
}  // namespace docsim::testing
