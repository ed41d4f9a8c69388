#ifndef DOCSIM_STORAGE_FOLDER_CLAIM_H_
#define DOCSIM_STORAGE_FOLDER_CLAIM_H_

#include <memory>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "storage/folder.h"
#include "storage/folder_lock.h"

namespace docsim::storage {

struct ClaimOptions {
  bool create = false;  // whether to make and mark the folder if it is missing or empty
  Wait wait{};
  std::optional<Access> access;  // of an index that is made here, if not the process's own
};

// The right to change an index's folder. Its new files take the index's owner, group and modes.
class FolderClaim {
 public:
  // Takes the lock and clears what an earlier writer staged. A damaged index can be claimed.
  static absl::StatusOr<std::unique_ptr<FolderClaim>> Take(const Place& place,
                                                           const ClaimOptions& options);

  // Clears the staging folder, and undoes the making of an index that got no commit.
  ~FolderClaim();

  const std::shared_ptr<Folder>& folder() const { return folder_; }

  // From here on the folder may hold a commit, and must stay.
  void Keep() { marked_here_ = false; }

  // Removes a subfolder and the files that RocksDB or docsim made there. AlreadyExists if it holds
  // others, which stay.
  absl::Status Clear(std::string_view subfolder) const;

 private:
  FolderClaim(std::shared_ptr<Folder> folder, FolderLock lock)
      : folder_(std::move(folder)), lock_(std::move(lock)) {}

  absl::Status Prepare(const ClaimOptions& options, const Deadline& deadline);
  absl::Status Release() const;

  std::shared_ptr<Folder> folder_;
  FolderLock lock_;
  std::optional<FolderLock> signature_;  // set once the folder is known to be ours
  bool marked_here_ = false;
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_FOLDER_CLAIM_H_
