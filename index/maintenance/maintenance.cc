#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/maintenance.h"
#include "docsim/status_macros.h"
#include "docsim/work.h"
#include "index/write/transaction.h"
#include "storage/backup.h"

namespace docsim {

absl::Status Compact(const std::filesystem::path& index, const CompactOptions& options) {
  ASSIGN_OR_RETURN(const auto transaction,
                   Transaction::Open(index, {.wait = options.wait,
                                             .threads = options.work.threads,
                                             .memory = options.memory,
                                             .on_wait = options.on_wait}));
  return transaction->Explain(transaction->Compact(options.work));
}

absl::StatusOr<BackupInfo> Backup(const std::filesystem::path& index,
                                  const std::filesystem::path& folder,
                                  const BackupOptions& options) {
  return storage::Backup(index, folder, options);
}

absl::StatusOr<std::vector<BackupInfo>> ListBackups(const std::filesystem::path& folder,
                                                    bool verify, const OnWait& on_wait) {
  return storage::ListBackups(folder, verify, on_wait);
}

absl::StatusOr<BackupInfo> Restore(const std::filesystem::path& folder,
                                   const std::filesystem::path& index,
                                   const RestoreOptions& options) {
  return storage::Restore(folder, index, options);
}

}  // namespace docsim
