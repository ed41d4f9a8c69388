#ifndef DOCSIM_STORAGE_BACKUP_H_
#define DOCSIM_STORAGE_BACKUP_H_

#include <vector>

#include "absl/status/statusor.h"
#include "docsim/maintenance.h"
#include "storage/disk.h"

namespace docsim::storage {

// The calls of docsim/maintenance.h, on a given disk.

absl::StatusOr<BackupInfo> Backup(const Disk& disk, const Path& index, const Path& folder,
                                  const BackupOptions& options);

absl::StatusOr<std::vector<BackupInfo>> ListBackups(const Disk& disk, const Path& folder,
                                                    bool verify);

absl::StatusOr<BackupInfo> Restore(const Disk& disk, const Path& folder, const Path& index,
                                   const RestoreOptions& options);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_BACKUP_H_
