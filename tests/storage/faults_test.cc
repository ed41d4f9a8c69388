#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "docsim/maintenance.h"
#include "docsim/sync.h"
#include "index/search/context.h"
#include "index/write/transaction.h"
#include "storage/backup.h"
#include "tests/support/faulty_disk.h"
#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

namespace fs = std::filesystem;
using Disk = std::shared_ptr<storage::Probe>;
using Fault = FaultyDisk::Fault;
using State = std::optional<std::pair<std::vector<Document>, Settings>>;  // nullopt: no index

std::vector<Document> Numbered(int first, int end, const char* word = "common") {
  std::vector<Document> documents;
  for (int i = first; i < end; ++i)
    documents.push_back({absl::StrCat(i), absl::StrCat(word, " w", i / 2)});
  return documents;
}

State StateOf(const fs::path& index) {
  if (absl::IsNotFound(Index::Open(index).status())) return std::nullopt;
  Must(Check(index));
  return std::pair(Contents(Latest(index)), Latest(index).settings());
}

class Faults : public ::testing::TestWithParam<Fault> {
 protected:
  using Operation = std::function<absl::Status(const Disk&)>;

  Faults() { fs::create_directory(scratch_ / "work"); }

  absl::StatusOr<Writer> OpenWriter(const Disk& disk) const {
    ASSIGN_OR_RETURN(
        auto transaction,
        Transaction::Open({index_, disk}, {.create = true, .threads = 1}, {.documents = 40}));
    return Writer(std::move(transaction));
  }

  absl::Status Change(const Disk& disk, const std::vector<Document>& added,
                      const std::vector<std::string>& removed = {}) const {
    ASSIGN_OR_RETURN(Writer writer, OpenWriter(disk));
    for (const Document& document : added)
      RETURN_IF_ERROR(writer.Add(document, {.replace = true}).status());
    for (const std::string& id : removed) {
      if (absl::Status status = writer.Remove(id); !absl::IsNotFound(status))
        RETURN_IF_ERROR(status);
    }
    return writer.Commit().status();
  }

  absl::Status Rebuild(const Disk& disk, Transaction::Purpose purpose,
                       const SettingsRequest& settings = {}) const {
    ASSIGN_OR_RETURN(const auto transaction,
                     Transaction::Open({index_, disk}, {.settings = settings, .threads = 1},
                                       {.documents = 40}, purpose));
    return transaction->Explain(transaction->Rebuild({}).status());
  }

  // Enough commits that the next one also merges tables of state.
  void Seed() const {
    Must(Change({}, Numbered(0, 40)));
    for (int i = 40; i < 43; ++i) Must(Change({}, Numbered(i, i + 1)));
  }

  // Fails each I/O operation of `operation` in turn. What `observe` sees afterwards must be the old
  // state or the new one, the new one if the call succeeded, and the new one after a repetition.
  void FailEach(const Operation& operation, const std::function<State()>& observe) {
    const fs::path work = scratch_ / "work";
    CopyTree(work, scratch_ / "start");
    const State before = observe();
    Must(operation({}));
    const State after = observe();
    const size_t tables = Files(index_, ".sst").size();
    size_t failures = 0;
    for (size_t n = 0;; ++n) {
      SCOPED_TRACE(absl::StrCat("operation ", n));
      CopyTree(scratch_ / "start", work);
      const auto faulty = std::make_shared<FaultyDisk>(GetParam(), n, scratch_ / "spare");
      const absl::Status status = operation(faulty);
      if (GetParam() == Fault::kPowerCut) faulty->LoseUnsynced(work);
      const State state = observe();
      ASSERT_TRUE(state == after || (state == before && !status.ok())) << status;
      ASSERT_FALSE(absl::IsDataLoss(status)) << "a sound index was called damaged: " << status;
      if (!faulty->failed()) break;
      failures += !status.ok();
      Must(operation({}));
      ASSERT_TRUE(observe() == after);
      ASSERT_FALSE(fs::exists(index_ / "staging"));
      ASSERT_LE(Files(index_, ".sst").size(), tables + 4);  // tables of state merge a commit later
    }
    EXPECT_GT(failures, 20);
  }

  void FailEach(const Operation& operation) {
    FailEach(operation, [&] { return StateOf(index_); });
  }

  Scratch scratch_;
  fs::path index_ = scratch_ / "work/index";
  fs::path backups_ = scratch_ / "work/backups";
};

TEST_P(Faults, FirstAdd) {
  FailEach([&](const auto& disk) { return Change(disk, Numbered(0, 50)); });
}

TEST_P(Faults, AddAndReplace) {
  Seed();
  FailEach([&](const auto& disk) { return Change(disk, Numbered(41, 44, "other")); });
}

TEST_P(Faults, RemoveAndMerge) {
  Seed();
  FailEach([&](const auto& disk) {
    return Change(disk, {}, {"1", "2", "3", "4", "5", "6", "7", "8", "9", "41"});
  });
}

TEST_P(Faults, Sync) {
  Seed();
  FailEach([&](const auto& disk) -> absl::Status {
    ASSIGN_OR_RETURN(Writer writer, OpenWriter(disk));
    ASSIGN_OR_RETURN(Syncer syncer,
                     Syncer::Open(std::move(writer), {{Must(ParseCondition("id>=39"))}}));
    for (Document& document : Numbered(42, 45, "other")) {
      document.origin = std::make_shared<FileOrigin>(FileOrigin{document.id});
      RETURN_IF_ERROR(syncer.Add(document, [] { return ""; }));
    }
    return std::move(syncer).Finish().status();
  });
}

TEST_P(Faults, Update) {
  Seed();
  FailEach([&](const auto& disk) -> absl::Status {
    ASSIGN_OR_RETURN(Writer writer, OpenWriter(disk));
    RETURN_IF_ERROR(UpdateAll(writer, {{{"3", "41"}}, {{"title", "new words"}}}).status());
    return writer.Commit().status();
  });
}

TEST_P(Faults, Compact) {
  Seed();
  Remove(index_, {"3"});
  FailEach([&](const auto& disk) { return Rebuild(disk, Transaction::Purpose::kCompact); });
}

TEST_P(Faults, Reindex) {
  Seed();
  Remove(index_, {"3"});
  FailEach([&](const auto& disk) {
    return Rebuild(disk, Transaction::Purpose::kReindex, {.ngrams = 2});
  });
}

TEST_P(Faults, ReindexOfTheFirstFormat) {
  CopyTree(fs::path(DOCSIM_TESTS_FOLDER) / "formats/1/standard", index_);
  FailEach([&](const auto& disk) { return Rebuild(disk, Transaction::Purpose::kReindex); });
}

TEST_P(Faults, Backup) {
  Must(Change({}, Numbered(0, 5)));
  Must(Backup(index_, backups_));
  Must(Change({}, Numbered(5, 6)));
  FailEach(
      [&](const auto& disk) {
        return storage::Backup({index_, disk}, {backups_, disk}, {.keep = 1}).status();
      },
      [&] {
        Must(Restore(backups_, scratch_ / "restored", {.replace = true}));
        return StateOf(scratch_ / "restored");
      });
}

TEST_P(Faults, RestoreOverAnIndex) {
  Must(Change({}, Numbered(0, 5)));
  Must(Backup(index_, backups_));
  Must(Change({}, Numbered(5, 6)));
  FailEach([&](const auto& disk) {
    return storage::Restore({backups_, disk}, {index_, disk}, {.replace = true}).status();
  });
}

TEST_P(Faults, RestoreToANewFolder) {
  Must(Change({}, Numbered(0, 5)));
  Must(Backup(index_, backups_));
  fs::remove_all(index_);
  FailEach([&](const auto& disk) {
    return storage::Restore({backups_, disk}, {index_, disk}, {.replace = true}).status();
  });
}

TEST(PassingError, IsNotDamageToAReaderAndDoesNotLast) {
  const Scratch scratch;
  const fs::path index = scratch / "index";
  Add(index, Numbered(0, 30));
  Remove(index, {"3"});
  for (size_t n = 0;; ++n) {
    const auto faulty = std::make_shared<FaultyDisk>(Fault::kOneError, n, scratch / "spare");
    std::optional<Searcher> searcher;
    const auto read = [&]() -> absl::Status {
      if (!searcher) {
        ASSIGN_OR_RETURN(auto database, storage::Database::OpenSnapshot({index, faulty}));
        ASSIGN_OR_RETURN(auto context, SearchContext::Open(std::move(database), {}, nullptr));
        searcher.emplace(std::move(context));
      }
      ASSIGN_OR_RETURN(const auto hits, searcher->Search(Query::Id("0"), {.explain = true}));
      EXPECT_EQ(hits.at(0).id, "1");
      RETURN_IF_ERROR(searcher->Terms().status());
      return searcher->context().snapshot().database().VerifyChecksums();
    };
    const absl::Status status = read();
    if (!faulty->failed()) break;
    ASSERT_TRUE(status.ok() || absl::IsInternal(status)) << n << status;
    Must(read());
  }
}

TEST(PassingError, CostsNoOlderBackup) {
  const Scratch scratch;
  Add(scratch / "index", Numbered(0, 3));
  Must(Backup(scratch / "index", scratch / "start"));
  Add(scratch / "index", Numbered(3, 4));
  Must(Compact(scratch / "index"));
  for (size_t n = 0;; ++n) {
    CopyTree(scratch / "start", scratch / "backups");
    const auto faulty = std::make_shared<FaultyDisk>(Fault::kOneError, n, scratch / "spare");
    storage::Backup(scratch / "index", {scratch / "backups", faulty}, {}).IgnoreError();
    ASSERT_EQ(Must(ListBackups(scratch / "backups", /*verify=*/true)).at(0).documents, 3) << n;
    if (!faulty->failed()) break;
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Faults, ::testing::Values(Fault::kOneError, Fault::kPowerCut),
                         [](const auto& fault) {
                           return fault.param == Fault::kOneError ? "Error" : "PowerCut";
                         });

}  // namespace
}  // namespace docsim::testing
