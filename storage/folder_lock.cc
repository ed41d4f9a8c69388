#include "storage/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <thread>

#include "absl/strings/str_format.h"
#include "docsim/status_macros.h"

namespace docsim::storage {
namespace {

using Clock = std::chrono::steady_clock;

absl::Status LockError(const Path& path) {
  const int error = errno;
  return {
      error == ENOENT ? absl::StatusCode::kNotFound : absl::StatusCode::kInternal,
      absl::StrFormat(
          "cannot lock %s: %s%s", path.string(), std::generic_category().message(error),
          error == EACCES || error == EROFS ? ". A change needs the right to write there" : "")};
}

absl::Status Busy(const Path& folder, Wait wait) {
  std::string holder;
  std::getline(std::ifstream(folder / FolderLock::kFileName), holder);
  return absl::UnavailableError(
      absl::StrFormat("%s is held by %s, after a wait of %g s. Try again later, or raise --wait",
                      folder.string(), holder.empty() ? "another process" : holder, wait.count()));
}

}  // namespace

absl::StatusOr<FolderLock> FolderLock::Take(const Path& path, int open_flags, Wait wait) {
  const Clock::time_point start = Clock::now();
  FolderLock lock(open(path.c_str(), open_flags | O_CLOEXEC, 0666));
  if (lock.file_ < 0) return LockError(path);
  while (flock(lock.file_, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK && errno != EINTR) return LockError(path);
    if (!(Clock::now() - start < wait)) return absl::UnavailableError("");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  struct stat status {};
  if (fstat(lock.file_, &status) != 0) return LockError(path);
  if (status.st_nlink == 0) return absl::NotFoundError(path.string() + " was deleted");
  return lock;
}

absl::StatusOr<FolderLock> FolderLock::OnFolder(const Path& folder, Wait wait) {
  absl::StatusOr<FolderLock> lock = Take(folder, O_RDONLY | O_DIRECTORY, wait);
  if (absl::IsUnavailable(lock.status())) return Busy(folder, wait);
  return lock;
}

absl::StatusOr<FolderLock> FolderLock::ForWriting(const Path& folder, Wait wait) {
  const Clock::time_point start = Clock::now();
  // Whoever is next holds this turnstile, so a writer that comes straight back cannot overtake.
  ASSIGN_OR_RETURN(const FolderLock turnstile, OnFolder(folder, wait));
  absl::StatusOr<FolderLock> lock =
      Take(folder / kFileName, O_WRONLY | O_CREAT, wait - (Clock::now() - start));
  if (absl::IsUnavailable(lock.status())) return Busy(folder, wait);
  if (lock.ok()) {
    // Only a courtesy to those who wait, so a full disk is no error here.
    const std::string holder =
        absl::StrFormat("process %d (%s)\n", getpid(), program_invocation_short_name);
    std::ignore = write(lock->file_, holder.data(), holder.size());
  }
  return lock;
}

FolderLock::~FolderLock() {
  if (file_ < 0) return;
  flock(file_, LOCK_UN);  // closing is not enough if a forked child shares the descriptor
  close(file_);
}

}  // namespace docsim::storage
