#ifndef DOCSIM_STORAGE_INDEX_FOLDER_H_
#define DOCSIM_STORAGE_INDEX_FOLDER_H_

#include <optional>

#include "absl/status/statusor.h"
#include "proto/index.pb.h"
#include "storage/disk.h"
#include "storage/folder_lock.h"

namespace docsim::storage {

inline constexpr std::string_view kHeadName = "DOCSIM";
inline constexpr std::string_view kBackupMarkName = "DOCSIM-BACKUPS";

// An index's folder:
//
//   DOCSIM       marks the folder as ours, and records the last acknowledged commit
//   docsim.lock  the writer's lock
//   db/          RocksDB, which deletes any file there whose name looks like its own
//   staging/     unpublished work of the writer
class IndexFolder {
 public:
  IndexFolder(Disk disk, const Path& path);

  // NotFound if there is no index; FailedPrecondition if the folder holds something else;
  // Unimplemented for a newer format.
  absl::StatusOr<proto::Head> ReadHead() const;
  absl::Status WriteHead(proto::Head head) const;
  absl::Status Acknowledge(const proto::Commit& commit) const;

  absl::Status NoIndex() const;

  const Disk& disk() const { return disk_; }
  const Path& path() const { return path_; }
  Path database() const { return path_ / "db"; }
  Path staging() const { return path_ / "staging"; }

 private:
  Disk disk_;
  Path path_;
};

// The right to change an index's folder.
class FolderClaim {
 public:
  // Takes the lock and clears what an earlier writer staged. With `create`, makes and marks the
  // folder if it is missing or empty.
  static absl::StatusOr<std::unique_ptr<FolderClaim>> Take(const IndexFolder& folder, bool create,
                                                           Wait wait);

  // Clears the staging folder, and undoes the making of an index that got no commit.
  ~FolderClaim();

  // From here on the folder may hold a commit, and must stay.
  void Keep() { marked_here_ = false; }

 private:
  FolderClaim(IndexFolder folder, FolderLock lock, bool made_here)
      : folder_(std::move(folder)), lock_(std::move(lock)), made_here_(made_here) {}

  IndexFolder folder_;
  FolderLock lock_;
  bool made_here_;
  bool marked_here_ = false;
};

// FailedPrecondition for a place that an index's writer might clear.
absl::Status RefuseInsideIndex(const Path& path);

absl::Status CheckFormat(uint32_t format, const Path& path);

// Whether a file manager, not a user, puts a file of this name into folders.
bool IsDesktopLitter(std::string_view name);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_INDEX_FOLDER_H_
