#ifndef DOCSIM_MAINTENANCE_H_
#define DOCSIM_MAINTENANCE_H_

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/settings.h"
#include "docsim/work.h"

namespace docsim {

// Verifies every checksum, then recomputes vectors, lists, frequencies and norms from the
// stored documents. DataLoss names the first thing that differs, and the remedy. Takes no lock.
absl::Status Check(const std::filesystem::path& index, const Work& work = {}, size_t memory = 0);

struct SalvageReport {
  uint64_t documents = 0;  // that were visited
  // Whether those are known to be just the documents of the last commit.
  bool is_whole = true;
  // Of the documents that were left out, as far as they are known.
  std::vector<std::string> lost_ids;
  std::vector<Message> notes;  // what is lost or in doubt, and how the index was set up
};

// Visits the newest version of each document that can still be read whole, whatever is damaged or
// missing. It changes nothing and takes no lock. Stops at, and returns, the first error of `visit`.
absl::StatusOr<SalvageReport> Salvage(const std::filesystem::path& index,
                                      const std::function<absl::Status(const Document&)>& visit);

struct CompactOptions {
  std::chrono::duration<double> wait = std::chrono::seconds(60);  // for a writer
  Work work;
  size_t memory = 0;  // see docsim/memory.h
  OnWait on_wait;
};

// Merges segments as far as they go and drops every trace of removed documents from the files. Once
// a sixteenth of the term ids are dead, it reindexes to free them.
absl::Status Compact(const std::filesystem::path& index, const CompactOptions& options = {});

// Rebuilds the index from its documents in one commit, under Resolve(settings, its own). Returns
// what a user should be told, as CommitSummary::warnings.
absl::StatusOr<std::vector<Message>> Reindex(const std::filesystem::path& index,
                                             const SettingsRequest& settings,
                                             const CompactOptions& options = {});

struct BackupInfo {
  uint32_t number = 0;
  int64_t time = 0;  // seconds since 1970, UTC
  uint64_t documents = 0;
  uint64_t bytes = 0;  // of the index that it restores; backups share files
};

struct BackupOptions {
  std::optional<uint32_t> keep;  // afterwards, delete all but this many of the newest; at least 1
  std::chrono::duration<double> wait = std::chrono::seconds(60);  // for another user of the folder
  OnWait on_wait;
};

// Adds the latest commit to `folder`, copying only files that it lacks. Blocks no reader and no
// writer. FailedPrecondition if `folder` holds anything but this index's backups, or those of
// an index that this one is a copy of, while that is still in its place. The backups are as private
// as the index, and have its owner.
absl::StatusOr<BackupInfo> Backup(const std::filesystem::path& index,
                                  const std::filesystem::path& folder,
                                  const BackupOptions& options = {});

// Oldest first. With `verify`, reads every file: DataLoss names a damaged backup.
absl::StatusOr<std::vector<BackupInfo>> ListBackups(const std::filesystem::path& folder,
                                                    bool verify = false,
                                                    const OnWait& on_wait = nullptr);

struct RestoreOptions {
  std::optional<uint32_t> backup;  // the newest if unset
  bool replace = false;            // whether `index` may exist already
  std::chrono::duration<double> wait = std::chrono::seconds(60);  // for a writer or a backup
  OnWait on_wait;
};

// Copies and verifies a backup, then switches `index` to it in one step: after any failure, `index`
// is as it was or wholly restored. AlreadyExists for an index without `replace`;
// FailedPrecondition for a folder that holds something else.
absl::StatusOr<BackupInfo> Restore(const std::filesystem::path& folder,
                                   const std::filesystem::path& index,
                                   const RestoreOptions& options = {});

}  // namespace docsim

#endif  // DOCSIM_MAINTENANCE_H_
