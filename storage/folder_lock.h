#ifndef DOCSIM_STORAGE_FOLDER_LOCK_H_
#define DOCSIM_STORAGE_FOLDER_LOCK_H_

#include <chrono>
#include <utility>

#include "absl/status/statusor.h"
#include "storage/disk.h"

namespace docsim::storage {

using Wait = std::chrono::duration<double>;

// An exclusive lock among processes and threads, which ends with its holder however that ends.
class FolderLock {
 public:
  static constexpr std::string_view kFileName = "docsim.lock";

  // Locks the folder itself, which needs no right to write. Unavailable after `wait`.
  static absl::StatusOr<FolderLock> OnFolder(const Path& folder, Wait wait);

  // Locks kFileName in `folder`; waiters take turns. Unavailable after `wait`, naming the holder.
  // NotFound if the folder went away meanwhile.
  static absl::StatusOr<FolderLock> ForWriting(const Path& folder, Wait wait);

  FolderLock(FolderLock&& other) noexcept : file_(std::exchange(other.file_, -1)) {}
  ~FolderLock();

 private:
  explicit FolderLock(int file) : file_(file) {}
  static absl::StatusOr<FolderLock> Take(const Path& path, int open_flags, Wait wait);

  int file_;
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_FOLDER_LOCK_H_
