#ifndef DOCSIM_STORAGE_FOLDER_LOCK_H_
#define DOCSIM_STORAGE_FOLDER_LOCK_H_

#include <chrono>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "docsim/work.h"
#include "storage/folder.h"

namespace docsim::storage {

struct Wait {
  std::chrono::duration<double> limit{};
  OnWait on_wait;
};

// One allowance of time for all the locks of a call.
class Deadline {
 public:
  explicit Deadline(Wait wait) : wait_(std::move(wait)) {}

  bool has_passed() const { return !(Clock::now() - start_ < wait_.limit); }
  std::chrono::duration<double> limit() const { return wait_.limit; }

  // Sleeps for a moment. Cancelled if the caller wants to wait no more.
  absl::Status Pause() const;

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  Wait wait_;
};

// An exclusive lock among processes and threads, which ends with its holder however that ends.
// Past the deadline each call is Unavailable, and names the holder if there is a record of it.
class FolderLock {
 public:
  static constexpr std::string_view kHolderName = "docsim.lock";

  // Locks the folder itself or a subfolder, which needs no right to write, and which nobody can
  // undo by deleting a file.
  static absl::StatusOr<FolderLock> OnFolder(const Folder& folder, std::string_view name,
                                             const Deadline& deadline);

  // Locks the file kHolderName and signs it. A network file system shares only the locks of files.
  static absl::StatusOr<FolderLock> Sign(const Folder& folder, const Deadline& deadline);

  FolderLock(FolderLock&&) noexcept = default;
  ~FolderLock();

 private:
  explicit FolderLock(File file) : file_(std::move(file)) {}
  static absl::StatusOr<FolderLock> Take(const Folder& folder, File file, const Deadline& deadline);

  File file_;
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_FOLDER_LOCK_H_
