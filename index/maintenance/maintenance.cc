#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/maintenance.h"
#include "docsim/message.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "docsim/work.h"
#include "docsim/writer.h"
#include "index/write/transaction.h"
#include "storage/backup.h"

namespace docsim {
namespace {

absl::StatusOr<std::vector<Message>> RebuildIndex(const std::filesystem::path& index,
                                                  Transaction::Purpose purpose,
                                                  const SettingsRequest& settings,
                                                  const CompactOptions& options) {
  const WriterOptions writer{.settings = settings,
                             .wait = options.wait,
                             .threads = options.work.threads,
                             .memory = options.memory,
                             .on_wait = options.on_wait};
  ASSIGN_OR_RETURN(const auto transaction, Transaction::Open(index, writer, {}, purpose));
  absl::StatusOr<std::vector<Message>> warnings = transaction->Rebuild(options.work);
  RETURN_IF_ERROR(transaction->Explain(warnings.status()));
  return warnings;
}

}  // namespace

absl::Status Compact(const std::filesystem::path& index, const CompactOptions& options) {
  return RebuildIndex(index, Transaction::Purpose::kCompact, {}, options).status();
}

absl::StatusOr<std::vector<Message>> Reindex(const std::filesystem::path& index,
                                             const SettingsRequest& settings,
                                             const CompactOptions& options) {
  return RebuildIndex(index, Transaction::Purpose::kReindex, settings, options);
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
