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
  // The first call must be Add, which opens the engine.
  //
  // Makes and marks the folder if it is missing or empty, and keeps it as private as `index`.
  // FailedPrecondition if it holds anything but that index's backups: the engine deletes files that
  // it does not know, and a copy of an index must not push the original's backups out.
  static absl::StatusOr<BackupFolder> OpenToWrite(const Place& place, const Database& index,
                                                  const BackupOptions& options);
  static absl::StatusOr<BackupFolder> OpenToRead(const Place& place, const Wait& wait);

  const Folder& folder() const { return *folder_; }
  // For an index that is restored from here: the original's, and away from the original's place no
  // more than the backups'.
  absl::StatusOr<Access> AccessFor(const Path& target) const;

  // Oldest first, with those too damaged to be described.
  std::vector<uint32_t> Numbers() const;
  absl::StatusOr<BackupInfo> Describe(uint32_t number) const;
  absl::Status Verify(uint32_t number) const;
  // Deletes whatever the subfolder holds.
  absl::Status CopyOut(uint32_t number, const std::shared_ptr<Folder>& target,
                       std::string_view subfolder) const;
  // DataLoss, with the remedy. The number 0 stands for the whole folder.
  absl::Status Damaged(uint32_t number, std::string_view what) const;

  // These need OpenToWrite.
  absl::StatusOr<uint32_t> Add(const Database& snapshot);
  absl::Status Delete(uint32_t number);

 private:
  BackupFolder(std::shared_ptr<Folder> folder, FolderLock lock);

  rocksdb::BackupEngineOptions EngineOptions() const;
  const rocksdb::BackupEngineReadOnlyBase& engine() const;
  absl::Status Explain(uint32_t number, const rocksdb::Status& status) const;

  std::shared_ptr<Folder> folder_;
  FolderLock lock_;
  std::unique_ptr<rocksdb::Env> env_;
  std::unique_ptr<rocksdb::BackupEngine> writer_;
  std::unique_ptr<rocksdb::BackupEngineReadOnly> reader_;
};

// Whether `path` is a folder of backups, sound or not.
bool IsBackupFolder(const Path& path);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_BACKUP_FOLDER_H_
