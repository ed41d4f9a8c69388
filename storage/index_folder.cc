#include "storage/index_folder.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "docsim/status_macros.h"

namespace docsim::storage {

IndexFolder::IndexFolder(Disk disk, const Path& path) : disk_(std::move(disk)) {
  // An open index must not move with the working directory.
  std::error_code error;
  path_ = std::filesystem::absolute(path, error);
}

absl::StatusOr<proto::Head> IndexFolder::ReadHead() const {
  if (path_.empty()) return disk_.List(path_).status();
  proto::Head head;
  const absl::Status status = disk_.ReadRecord(path_ / kHeadName, head);
  if (status.ok()) {
    RETURN_IF_ERROR(CheckFormat(head.format(), path_));
    return head;
  }
  absl::StatusOr<std::vector<std::string>> names = disk_.List(path_);
  if (absl::IsNotFound(names.status())) return NoIndex();
  if (!names.ok()) return names.status();
  if (!absl::IsNotFound(status)) return status;

  const auto has = [&](std::string_view name) { return std::ranges::count(*names, name) > 0; };
  if (has(kHeadName)) return NoIndex();  // a first writer has just marked it
  if (has(FolderLock::kFileName) && has(database().filename().native())) {
    return Damaged((path_ / kHeadName).string() + " is missing");
  }
  for (const std::string& name : *names) {
    if (name == FolderLock::kFileName ||
        name == std::string(kHeadName).append(Disk::kDraftSuffix) || IsDesktopLitter(name)) {
      continue;
    }
    return absl::FailedPreconditionError(absl::StrFormat(
        "%s is not a docsim index: it holds %s. Name an index, or a new or empty folder",
        path_.string(), has(kBackupMarkName) ? "backups, which `docsim restore` reads" : name));
  }
  return NoIndex();
}

absl::Status IndexFolder::WriteHead(proto::Head head) const {
  head.set_format(proto::FORMAT_CURRENT);
  return disk_.WriteRecord(path_ / kHeadName, head);
}

absl::Status IndexFolder::Acknowledge(const proto::Commit& commit) const {
  proto::Head head;
  head.set_generation(commit.generation());
  head.set_commit(commit.id());
  return WriteHead(head);
}

absl::Status IndexFolder::NoIndex() const {
  return absl::NotFoundError(absl::StrFormat(
      "there is no index at %s. Check the path, or make one with `docsim add`", path_.string()));
}

absl::StatusOr<std::unique_ptr<FolderClaim>> FolderClaim::Take(const IndexFolder& folder,
                                                               bool create, Wait wait) {
  // Look before locking, which would put a file into a stranger's folder.
  const absl::Status found = folder.ReadHead().status();
  if (absl::IsFailedPrecondition(found) || absl::IsInternal(found) ||
      (absl::IsNotFound(found) && !create)) {
    return found;
  }
  std::error_code error;
  const bool made_here = !std::filesystem::exists(folder.path(), error);
  if (absl::IsNotFound(found)) {
    RETURN_IF_ERROR(RefuseInsideIndex(folder.path()));
    RETURN_IF_ERROR(folder.disk().MakeFolder(folder.path()));
  }
  absl::StatusOr<FolderLock> lock = FolderLock::ForWriting(folder.path(), wait);
  // The holder was making the index, failed and cleared it away.
  if (absl::IsNotFound(lock.status())) return Take(folder, create, wait);
  if (!lock.ok()) return lock.status();

  std::unique_ptr<FolderClaim> claim(new FolderClaim(folder, *std::move(lock), made_here));
  if (create && absl::IsNotFound(folder.ReadHead().status())) {
    claim->marked_here_ = true;
    RETURN_IF_ERROR(folder.WriteHead({}));
  }
  RETURN_IF_ERROR(folder.disk().RemoveTree(folder.staging()));
  return claim;
}

FolderClaim::~FolderClaim() {
  const Disk& disk = folder_.disk();
  // What cannot be cleared now is cleared by the next writer.
  if (!disk.RemoveTree(folder_.staging()).ok() || !marked_here_) return;
  for (const Path& path :
       {folder_.database(), folder_.path() / kHeadName, folder_.path() / FolderLock::kFileName}) {
    if (!disk.RemoveTree(path).ok()) return;
  }
  std::error_code error;
  if (made_here_) std::filesystem::remove(folder_.path(), error);  // only if it is empty
}

absl::Status RefuseInsideIndex(const Path& path) {
  std::error_code error;
  for (Path inner =
           std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
       inner.has_relative_path(); inner = inner.parent_path()) {
    if (std::filesystem::is_regular_file(inner.parent_path() / kHeadName, error) &&
        inner.has_filename()) {
      return absl::FailedPreconditionError(absl::StrFormat(
          "%s is inside an index, which manages its own files. Name a place outside it",
          path.string()));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckFormat(uint32_t format, const Path& path) {
  if (format == proto::FORMAT_CURRENT) return absl::OkStatus();
  return absl::UnimplementedError(
      absl::StrFormat("%s has format version %d, and this docsim reads version %d. Upgrade docsim",
                      path.string(), format, proto::FORMAT_CURRENT));
}

bool IsDesktopLitter(std::string_view name) {
  return name == ".DS_Store" || name == "Thumbs.db" || name == "lost+found";
}

}  // namespace docsim::storage
