#ifndef DOCSIM_STORAGE_DATABASE_H_
#define DOCSIM_STORAGE_DATABASE_H_

#include <cstdint>
#include <memory>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "proto/index.pb.h"
#include "storage/changes.h"
#include "storage/index_folder.h"

namespace rocksdb {
class DB;
class Env;
}  // namespace rocksdb

namespace docsim::storage {

// Reads messages from RocksDB. Safe to share between threads.
class Database {
 public:
  // A view of the latest commit that later changes leave alone. It takes no lock and writes
  // nothing. Errors are those of ReadHead, or DataLoss.
  static absl::StatusOr<std::shared_ptr<const Database>> OpenSnapshot(const Place& place);
  static absl::StatusOr<std::shared_ptr<const Database>> OpenSnapshot(
      const std::shared_ptr<Folder>& folder);

  // The same for RocksDB's files in `subfolder` alone, with no check against a head.
  static absl::StatusOr<std::unique_ptr<Database>> OpenPinned(
      const std::shared_ptr<const Folder>& folder, std::string_view subfolder,
      std::string& fingerprint);

  Database(std::shared_ptr<const Folder> folder, std::unique_ptr<rocksdb::Env> env,
           std::unique_ptr<rocksdb::DB> db, bool writable = false);

  // This database as it would read after `changes` and `commit`. Nothing is written.
  std::shared_ptr<const Database> With(Changes changes, proto::Commit commit) const;

  // Whether the key is there.
  absl::StatusOr<bool> Find(std::string_view key, ProtoMessage& message) const;
  // A missing key is damage.
  absl::Status Get(std::string_view key, ProtoMessage& message) const;

  // Visits, in order, each key that starts with `prefix` (less the prefix), with `message` parsed.
  absl::Status Scan(std::string_view prefix, ProtoMessage& message,
                    absl::FunctionRef<absl::Status(std::string_view key)> visit) const;

  absl::Status VerifyChecksums() const;
  uint64_t Bytes() const;

  // Of a snapshot: its commit, and the head that was read just before it opened.
  const proto::Commit& commit() const { return commit_; }
  const proto::Head& head() const { return head_; }

  const Folder& folder() const { return *folder_; }
  rocksdb::DB& rocks() const;

  // RocksDB is not made for exceptions. A writable database that std::bad_alloc has passed through
  // may wait or crash at any later call, so Use throws it again, and the database is never closed.
  absl::Status Use(absl::FunctionRef<absl::Status(rocksdb::DB&)> use) const;

 private:
  struct Instance;

  std::shared_ptr<const Folder> folder_;
  std::shared_ptr<Instance> instance_;
  Changes changes_;
  proto::Commit commit_;
  proto::Head head_;
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_DATABASE_H_
