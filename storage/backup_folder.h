#ifndef DOCSIM_STORAGE_BACKUP_FOLDER_H_
#define DOCSIM_STORAGE_BACKUP_FOLDER_H_

#include <rocksdb/utilities/backup_engine.h>

#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/maintenance.h"
#include "storage/database.h"
#include "storage/folder_lock.h"

namespace docsim::storage {

// A locked folder of one index's backups, kept by RocksDB's BackupEngine.
class BackupFolder {
 public:
  // Makes and marks the folder if it is missing or empty. The engine deletes files that it does not
  // know, so FailedPrecondition if it holds anything but the backups of the index `identity`.
  static absl::StatusOr<BackupFolder> OpenToWrite(const Disk& disk, const Path& path,
                                                  uint64_t identity, Wait wait);
  static absl::StatusOr<BackupFolder> OpenToRead(const Disk& disk, const Path& path, Wait wait);

  // Oldest first, with those too damaged to be described.
  std::vector<uint32_t> Numbers() const;
  absl::StatusOr<BackupInfo> Describe(uint32_t number) const;
  absl::Status Verify(uint32_t number) const;
  // Empties `target` first.
  absl::Status CopyOut(uint32_t number, const Path& target) const;

  // These need OpenToWrite.
  absl::StatusOr<uint32_t> Add(const Database& snapshot);
  absl::Status Delete(uint32_t number);

 private:
  BackupFolder(const Disk& disk, Path path, FolderLock lock);

  rocksdb::BackupEngineOptions EngineOptions() const;
  const rocksdb::BackupEngineReadOnlyBase& engine() const;
  absl::Status Explain(uint32_t number, const rocksdb::Status& status) const;

  Path path_;
  FolderLock lock_;
  std::unique_ptr<rocksdb::Env> env_;
  std::unique_ptr<rocksdb::BackupEngine> writer_;
  std::unique_ptr<rocksdb::BackupEngineReadOnly> reader_;
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_BACKUP_FOLDER_H_
