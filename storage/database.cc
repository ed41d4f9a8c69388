#include "storage/database.h"

#include <rocksdb/db.h>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "docsim/status_macros.h"
#include "storage/keys.h"
#include "storage/pinned_files.h"
#include "storage/rocks.h"
#include "storage/threadless_env.h"

namespace docsim::storage {
namespace {

// Any finite limit makes RocksDB open tables as they are needed. They are pinned already.
constexpr int kOpenTables = 1 << 20;
constexpr int kOpenAttempts = 1000;

absl::Status BadKey(std::string_view key, std::string_view fault) {
  return Damaged(absl::StrFormat("key %s %s", absl::CHexEscape(std::string(key)), fault));
}

absl::Status Parse(std::string_view key, const rocksdb::Slice& value, Message& message) {
  if (message.ParseFromArray(value.data(), static_cast<int>(value.size()))) return absl::OkStatus();
  return BadKey(key, "does not parse");
}

}  // namespace

Database::Database(std::unique_ptr<rocksdb::Env> env, std::unique_ptr<rocksdb::DB> db)
    : env_(std::move(env)), db_(std::move(db)) {}

Database::~Database() = default;

absl::StatusOr<std::unique_ptr<Database>> Database::OpenPinned(const Disk& disk, const Path& path,
                                                               std::string& fingerprint) {
  ASSIGN_OR_RETURN(const auto files, PinFiles(disk, path, fingerprint));
  std::unique_ptr<rocksdb::Env> env = std::make_unique<ThreadlessEnv>(files);
  rocksdb::Options options = RocksOptions(env.get());
  options.max_open_files = kOpenTables;
  rocksdb::DB* db = nullptr;
  RETURN_IF_ERROR(FromRocks(rocksdb::DB::OpenForReadOnly(options, path, &db)));
  auto database = std::make_unique<Database>(std::move(env), std::unique_ptr<rocksdb::DB>(db));
  RETURN_IF_ERROR(database->Get(kCommitKey, database->commit_));
  RETURN_IF_ERROR(CheckFormat(database->commit_.format(), path));
  return database;
}

absl::StatusOr<std::shared_ptr<const Database>> Database::OpenSnapshot(const IndexFolder& folder) {
  // An open that races with a writer looks like damage. It is damage if it fails twice on one
  // state.
  std::string last_state;
  for (int attempt = 0; attempt < kOpenAttempts; ++attempt) {
    ASSIGN_OR_RETURN(const proto::Head head, folder.ReadHead());
    std::string state;
    auto database = OpenPinned(folder.disk(), folder.database(), state);
    if (database.ok()) {
      const proto::Commit& commit = (*database)->commit_;
      if (commit.generation() > head.generation() || commit.id() == head.commit() ||
          commit.id() == head.restoring()) {
        (*database)->head_ = head;
        return std::shared_ptr<const Database>(*std::move(database));
      }
      database = Damaged(absl::StrFormat(
          "the database has lost commit %d, which was acknowledged; it holds commit %d",
          head.generation(), commit.generation()));
    }
    if (absl::IsInternal(database.status())) return database.status();
    state += head.SerializeAsString();
    if (state == last_state) {
      return head.generation() == 0 && absl::IsDataLoss(database.status()) ? folder.NoIndex()
                                                                           : database.status();
    }
    last_state = std::move(state);
  }
  return absl::UnavailableError("the index keeps changing while it opens. Try again");
}

absl::StatusOr<bool> Database::Find(std::string_view key, Message& message) const {
  rocksdb::ReadOptions options;
  options.fill_cache = !SegmentOfKey(key).has_value();  // their pages are cached once decoded
  rocksdb::PinnableSlice value;
  const rocksdb::Status status = db_->Get(options, db_->DefaultColumnFamily(), key, &value);
  if (status.IsNotFound()) return false;
  RETURN_IF_ERROR(FromRocks(status));
  RETURN_IF_ERROR(Parse(key, value, message));
  return true;
}

absl::Status Database::Get(std::string_view key, Message& message) const {
  ASSIGN_OR_RETURN(const bool found, Find(key, message));
  return found ? absl::OkStatus() : BadKey(key, "is missing");
}

absl::Status Database::Scan(std::string_view prefix, Message& message,
                            absl::FunctionRef<absl::Status(std::string_view)> visit) const {
  rocksdb::ReadOptions options;
  options.fill_cache = false;
  const std::unique_ptr<rocksdb::Iterator> it(db_->NewIterator(options));
  for (it->Seek(prefix); it->Valid() && it->key().starts_with(prefix); it->Next()) {
    const std::string_view key = it->key().ToStringView();
    RETURN_IF_ERROR(Parse(key, it->value(), message));
    RETURN_IF_ERROR(visit(key.substr(prefix.size())));
  }
  return FromRocks(it->status());
}

absl::Status Database::VerifyChecksums() const { return FromRocks(db_->VerifyChecksum()); }

uint64_t Database::Bytes() const {
  uint64_t bytes = 0;
  db_->GetIntProperty(rocksdb::DB::Properties::kLiveSstFilesSize, &bytes);
  return bytes;
}

}  // namespace docsim::storage
