#ifndef DOCSIM_STORAGE_BACKUP_H_
#define DOCSIM_STORAGE_BACKUP_H_

#include <vector>

#include "absl/status/statusor.h"
#include "docsim/maintenance.h"
#include "storage/disk.h"

namespace docsim::storage {

// The calls of docsim/maintenance.h, at places that may have a probe.

absl::StatusOr<BackupInfo> Backup(const Place& index, const Place& folder,
                                  const BackupOptions& options);

absl::StatusOr<std::vector<BackupInfo>> ListBackups(const Place& folder, bool verify,
                                                    const OnWait& on_wait);

absl::StatusOr<BackupInfo> Restore(const Place& folder, const Place& index,
                                   const RestoreOptions& options);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_BACKUP_H_
