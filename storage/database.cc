#include "storage/database.h"

#include <rocksdb/db.h>

#include <atomic>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "docsim/status_macros.h"
#include "storage/errors.h"
#include "storage/key_space.h"
#include "storage/pinned_files.h"
#include "storage/rocks.h"
#include "storage/rocks_versions.h"
#include "storage/threadless_env.h"

namespace docsim::storage {
namespace {

// Any finite limit makes RocksDB open tables as they are needed. They are pinned already.
constexpr int kReaderOpenTables = 1 << 20;
constexpr int kOpenAttempts = 1000;

absl::Status BadKey(std::string_view key, std::string_view fault) {
  return Damaged(absl::StrFormat("key %s %s", absl::CHexEscape(std::string(key)), fault));
}

absl::Status Parse(std::string_view key, const rocksdb::Slice& value, ProtoMessage& message) {
  if (message.ParseFromArray(value.data(), static_cast<int>(value.size()))) return absl::OkStatus();
  return BadKey(key, "does not parse");
}

}  // namespace

struct Database::Instance {
  ~Instance() {
    if (interrupted) std::ignore = std::pair(env.release(), db.release());
  }

  std::unique_ptr<rocksdb::Env> env;
  std::unique_ptr<rocksdb::DB> db;
  bool writable = false;
  std::atomic<bool> interrupted = false;
};

Database::Database(std::shared_ptr<const Folder> folder, std::unique_ptr<rocksdb::Env> env,
                   std::unique_ptr<rocksdb::DB> db, bool writable)
    : folder_(std::move(folder)),
      instance_(new Instance{std::move(env), std::move(db), writable}) {}

rocksdb::DB& Database::rocks() const { return *instance_->db; }

absl::Status Database::Use(absl::FunctionRef<absl::Status(rocksdb::DB&)> use) const {
  if (instance_->interrupted) throw std::bad_alloc();
  try {
    return use(rocks());
  } catch (const std::bad_alloc&) {
    instance_->interrupted = instance_->writable;
    throw;
  }
}

absl::StatusOr<std::unique_ptr<Database>> Database::OpenPinned(
    const std::shared_ptr<const Folder>& folder, std::string_view subfolder,
    std::string& fingerprint) {
  ASSIGN_OR_RETURN(const auto files, PinFiles(folder, subfolder, fingerprint));
  std::unique_ptr<rocksdb::Env> env = std::make_unique<ThreadlessEnv>(files);
  rocksdb::Options options = RocksOptions(env.get());
  options.max_open_files = kReaderOpenTables;
  std::unique_ptr<rocksdb::DB> db;
  RETURN_IF_ERROR(FromRocks(OpenToRead(options, std::string(subfolder), db)));
  auto database = std::make_unique<Database>(folder, std::move(env), std::move(db));
  RETURN_IF_ERROR(database->Get(kCommitKey, database->commit_));
  RETURN_IF_ERROR(CheckFormat(database->commit_.format(), folder->path()));
  return database;
}

absl::StatusOr<std::shared_ptr<const Database>> Database::OpenSnapshot(const Place& place) {
  absl::StatusOr<std::shared_ptr<const Database>> snapshot = absl::AbortedError("");
  for (int attempt = 0; attempt < kOpenAttempts && absl::IsAborted(snapshot.status()); ++attempt) {
    ASSIGN_OR_RETURN(const std::shared_ptr<Folder> folder, OpenIndexFolder(place));
    snapshot = OpenSnapshot(folder);
  }
  return snapshot;
}

absl::StatusOr<std::shared_ptr<const Database>> Database::OpenSnapshot(
    const std::shared_ptr<Folder>& folder) {
  // An open that races with a writer looks like damage. It is damage if it fails twice while the
  // files stay the same.
  std::string last_fingerprint;
  for (int attempt = 0; attempt < kOpenAttempts; ++attempt) {
    if (attempt > 0) folder->ForgetSubfolders();  // a restore swaps the database's
    const absl::StatusOr<proto::Head> head = ReadHead(*folder);
    RETURN_IF_ERROR(folder->Explain(head.status()));
    std::string fingerprint;
    auto database = OpenPinned(folder, kDatabaseName, fingerprint);
    if (database.ok()) {
      const proto::Commit& commit = (*database)->commit_;
      if (IsCurrent(commit, *head)) {
        (*database)->head_ = *head;
        return std::shared_ptr<const Database>(*std::move(database));
      }
      database = Damaged(absl::StrFormat(
          "the database has lost commit %d, which was acknowledged; it holds commit %d",
          head->generation(), commit.generation()));
    }
    RETURN_IF_ERROR(folder->read_failure());
    if (absl::IsInternal(database.status())) return database.status();
    fingerprint += head->SerializeAsString();
    if (fingerprint == last_fingerprint) {
      const bool unborn = head->generation() == 0 && absl::IsDataLoss(database.status());
      return unborn ? NoIndex(folder->path()) : folder->Explain(database.status());
    }
    last_fingerprint = std::move(fingerprint);
  }
  return KeepsChanging();
}

std::shared_ptr<const Database> Database::With(Changes changes, proto::Commit commit) const {
  auto changed = std::make_shared<Database>(*this);
  changed->changes_ = std::move(changes);
  changed->commit_ = std::move(commit);
  return changed;
}

absl::StatusOr<bool> Database::Find(std::string_view key, ProtoMessage& message) const {
  if (const auto changed = changes_.find(key); changed != changes_.end()) {
    if (changed->second) RETURN_IF_ERROR(Parse(key, *changed->second, message));
    return changed->second.has_value();
  }
  rocksdb::ReadOptions options;
  options.fill_cache = !ParseSegmentKey(key);  // their pages are cached once decoded
  rocksdb::PinnableSlice value;
  bool found = false;
  RETURN_IF_ERROR(Use([&](rocksdb::DB& db) {
    const rocksdb::Status status = db.Get(options, db.DefaultColumnFamily(), key, &value);
    found = status.ok();
    return status.IsNotFound() ? absl::OkStatus() : FromRocks(status);
  }));
  if (!found) return false;
  RETURN_IF_ERROR(Parse(key, value, message));
  return true;
}

absl::Status Database::Get(std::string_view key, ProtoMessage& message) const {
  ASSIGN_OR_RETURN(const bool found, Find(key, message));
  return found ? absl::OkStatus() : BadKey(key, "is missing");
}

absl::Status Database::Scan(std::string_view prefix, ProtoMessage& message,
                            absl::FunctionRef<absl::Status(std::string_view)> visit) const {
  rocksdb::ReadOptions options;
  options.fill_cache = false;
  const std::unique_ptr<rocksdb::Iterator> it(rocks().NewIterator(options));
  it->Seek(prefix);
  for (auto change = changes_.lower_bound(prefix);;) {
    const bool has_stored = it->Valid() && it->key().starts_with(prefix);
    const bool has_change = change != changes_.end() && change->first.starts_with(prefix);
    if (!has_stored && !has_change) return FromRocks(it->status());
    const bool changed = has_change && (!has_stored || change->first <= it->key().ToStringView());
    const std::string_view key =
        changed ? std::string_view(change->first) : it->key().ToStringView();
    if (!changed || change->second) {
      RETURN_IF_ERROR(Parse(key, changed ? rocksdb::Slice(*change->second) : it->value(), message));
      RETURN_IF_ERROR(visit(key.substr(prefix.size())));
    }
    if (has_stored && key == it->key().ToStringView()) it->Next();
    if (changed) ++change;
  }
}

absl::Status Database::VerifyChecksums() const {
  absl::Status status = FromRocks(rocks().VerifyChecksum());
  if (!status.ok()) RETURN_IF_ERROR(folder_->read_failure());
  return status;
}

uint64_t Database::Bytes() const {
  uint64_t bytes = 0;
  rocks().GetIntProperty(rocksdb::DB::Properties::kLiveSstFilesSize, &bytes);
  return bytes;
}

}  // namespace docsim::storage
