#include "storage/folder_lock.h"

#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <thread>

#include "absl/strings/str_format.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "system/process.h"

namespace docsim::storage {
namespace {

absl::Status Busy(const Folder& folder, const Deadline& deadline) {
  std::string holder(100, '\0');
  const absl::StatusOr<File> file = folder.OpenToRead(FolderLock::kHolderName);
  holder.resize(file.ok() ? file->Read(0, holder.size(), holder.data()).value_or(0) : 0);
  holder.resize(std::min(holder.find('\n'), holder.size()));
  return MakeError(absl::StatusCode::kUnavailable, folder.path().string(), " is held by ",
                   holder.empty() ? "another process" : holder, ", after a wait of ",
                   deadline.limit().count(), " s. Try again later, or raise ", OptionName{"wait"});
}

}  // namespace

absl::Status Deadline::Pause() const {
  if (wait_.on_wait && !wait_.on_wait(Clock::now() - start_)) {
    return absl::CancelledError("cancelled");
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return absl::OkStatus();
}

absl::StatusOr<FolderLock> FolderLock::Take(const Folder& folder, File file,
                                            const Deadline& deadline) {
  while (flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK && errno != EINTR) {
      return absl::InternalError(absl::StrFormat("cannot lock %s: %s", file.path().string(),
                                                 std::generic_category().message(errno)));
    }
    if (deadline.has_passed()) return Busy(folder, deadline);
    RETURN_IF_ERROR(deadline.Pause());
  }
  return FolderLock(std::move(file));
}

absl::StatusOr<FolderLock> FolderLock::OnFolder(const Folder& folder, std::string_view name,
                                                const Deadline& deadline) {
  ASSIGN_OR_RETURN(File file, folder.OpenToRead(name));
  return Take(folder, std::move(file), deadline);
}

absl::StatusOr<FolderLock> FolderLock::Sign(const Folder& folder, const Deadline& deadline) {
  ASSIGN_OR_RETURN(File file, folder.OpenToWrite(kHolderName));
  ASSIGN_OR_RETURN(FolderLock lock, Take(folder, std::move(file), deadline));
  // Only a courtesy to those who wait, so a full disk is no error here. A file with another name
  // belongs to a copy too.
  if (const auto status = lock.file_.Stat(); status.ok() && status->st_nlink == 1) {
    lock.file_.Append(absl::StrFormat("process %d (%s)\n", getpid(), ProgramName())).IgnoreError();
  }
  return lock;
}

FolderLock::~FolderLock() {
  // Closing is not enough if a forked child shares the descriptor.
  if (file_.descriptor() >= 0) flock(file_.descriptor(), LOCK_UN);
}

}  // namespace docsim::storage
