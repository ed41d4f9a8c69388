#ifndef DOCSIM_STORAGE_WRITE_SESSION_H_
#define DOCSIM_STORAGE_WRITE_SESSION_H_

#include <atomic>
#include <memory>
#include <mutex>

#include "absl/status/statusor.h"
#include "proto/index.pb.h"
#include "storage/database.h"
#include "storage/folder_claim.h"
#include "storage/table_writer.h"

namespace docsim::storage {

class WriterFiles;

// Exclusive access to an index, for at most one commit.
//
// Everything arrives as a whole table. Segments go in first, and stay invisible because no commit
// names them. One table of state, which holds the new Commit, then publishes them all.
//
// So there is no write-ahead log and no memtable. Ingesting a table is already atomic and durable,
// where a log would write each byte twice. And a reader in another process would have to replay a
// log at every open, and misses commits if it races with the flush of one.
class WriteSession {
 public:
  static absl::StatusOr<std::unique_ptr<WriteSession>> Open(const Place& place, bool create,
                                                            const Wait& wait);

  // Drops segments that were staged and not published.
  ~WriteSession();

  // The commit that the session starts from; null for a new index.
  const std::shared_ptr<const Database>& base() const { return base_; }
  const Folder& folder() const { return *claim_->folder(); }
  // The base, and the segments staged since.
  const Database& staged() const { return *database_; }

  // These two may run on several threads at once.
  absl::StatusOr<TableWriter> NewSegmentTable();
  absl::Status Stage(TableWriter segment);

  absl::StatusOr<TableWriter> NewStateTable();
  // Appends `commit` to `state` and makes it durable. After an error it may be visible all the
  // same.
  absl::Status Publish(TableWriter state, const proto::Commit& commit);

  // Rewrites the state as one table, without the values that were overwritten or deleted.
  absl::Status CompactState();

 private:
  explicit WriteSession(std::unique_ptr<FolderClaim> claim) : claim_(std::move(claim)) {}

  absl::Status Start(bool create);
  absl::Status OpenDatabase();
  Path NextTablePath();
  absl::Status Ingest(TableWriter table);
  absl::Status DropUnnamedSegments();
  absl::Status ChangeDatabase(absl::FunctionRef<absl::Status(rocksdb::DB&)> change);

  std::unique_ptr<FolderClaim> claim_;
  std::shared_ptr<const Database> base_;
  std::shared_ptr<WriterFiles> files_;
  std::unique_ptr<Database> database_;
  proto::Commit published_;
  bool outcome_unknown_ = false;
  std::atomic<int> tables_ = 0;
  std::mutex changing_;
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_WRITE_SESSION_H_
