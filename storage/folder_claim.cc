#include "storage/folder_claim.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "docsim/status_macros.h"
#include "storage/index_folder.h"

namespace docsim::storage {
namespace {

bool IsDatabaseFile(std::string_view name) {
  const auto is_number = [](std::string_view digits) {
    return !digits.empty() && std::ranges::all_of(digits, absl::ascii_isdigit);
  };
  if (name.ends_with(".tmp")) name.remove_suffix(4);
  if (name.starts_with("MANIFEST-")) return is_number(name.substr(9));
  if (name.ends_with(".sst") || name.ends_with(".dbtmp")) {
    return is_number(name.substr(0, name.rfind('.')));
  }
  return name == "CURRENT" || name == "IDENTITY" || name == "LOCK" || IsDesktopLitter(name);
}

// OK if a writer may go on: the folder is an index, or is empty and is to become one.
absl::Status Admit(const absl::Status& head, bool create) {
  return ShowsIndex(head) || (create && absl::IsNotFound(head)) ? absl::OkStatus() : head;
}

absl::StatusOr<std::shared_ptr<Folder>> OpenOrMake(const Place& place,
                                                   const ClaimOptions& options) {
  absl::StatusOr<std::shared_ptr<Folder>> folder = OpenIndexFolder(place);
  const absl::Status head = folder.ok() ? ReadHead(**folder).status() : folder.status();
  RETURN_IF_ERROR(Admit(head, options.create));
  if (!absl::IsNotFound(head)) return folder;
  RETURN_IF_ERROR(RefuseInsideIndex(place.path));
  return Folder::Make(place, options.access.value_or(Access()));
}

absl::StatusOr<FolderLock> LockInTurn(const Folder& folder, const Deadline& deadline) {
  // Whoever is next holds this turnstile, so a writer that comes straight back cannot overtake.
  const absl::StatusOr<FolderLock> turnstile =
      FolderLock::OnFolder(folder, kDatabaseName, deadline);
  if (!absl::IsNotFound(turnstile.status())) RETURN_IF_ERROR(turnstile.status());
  return FolderLock::OnFolder(folder, "", deadline);
}

absl::StatusOr<Access> AccessOfNewIndex(const Folder& folder, std::optional<Access> given) {
  ASSIGN_OR_RETURN(const FileStatus status, folder.Stat(""));
  if (!given) return Access::Within(status);
  if (status.st_uid != 0) given->set_owner(status.st_uid);
  return *given;
}

}  // namespace

absl::StatusOr<std::unique_ptr<FolderClaim>> FolderClaim::Take(const Place& place,
                                                               const ClaimOptions& options) {
  const Deadline deadline(options.wait);
  while (true) {
    ASSIGN_OR_RETURN(std::shared_ptr<Folder> folder, OpenOrMake(place, options));
    absl::StatusOr<FolderLock> lock = LockInTurn(*folder, deadline);
    if (absl::IsCancelled(lock.status())) return lock.status();
    folder->ForgetSubfolders();
    // It went during the wait, as that of a first add does if the add fails.
    if (absl::Status placed = folder->CheckPlace(); !placed.ok()) {
      if (deadline.has_passed()) return placed;
      continue;
    }
    RETURN_IF_ERROR(lock.status());
    std::unique_ptr<FolderClaim> claim(new FolderClaim(folder, *std::move(lock)));
    RETURN_IF_ERROR(folder->Explain(claim->Prepare(options, deadline)));
    return claim;
  }
}

absl::Status FolderClaim::Prepare(const ClaimOptions& options, const Deadline& deadline) {
  const absl::Status head = ReadHead(*folder_).status();
  RETURN_IF_ERROR(Admit(head, options.create));
  const bool is_new = absl::IsNotFound(head);
  ASSIGN_OR_RETURN(const Access access, is_new ? AccessOfNewIndex(*folder_, options.access)
                                               : AccessOf(*folder_, kHeadName, kDatabaseName));
  folder_->set_access(access);
  ASSIGN_OR_RETURN(FolderLock signature, FolderLock::Sign(*folder_, deadline));
  signature_.emplace(std::move(signature));
  if (is_new) {
    marked_here_ = true;
    RETURN_IF_ERROR(WriteHead(*folder_, {}));
  }
  const absl::Status cleared = Clear(kStagingName);
  return absl::IsAlreadyExists(cleared) ? absl::OkStatus() : cleared;
}

absl::Status FolderClaim::Clear(std::string_view subfolder) const {
  const absl::StatusOr<std::vector<std::string>> names = folder_->List(subfolder);
  if (absl::IsNotFound(names.status())) return absl::OkStatus();
  RETURN_IF_ERROR(names.status());
  RETURN_IF_ERROR(folder_->RequireChangeable(subfolder));
  for (const std::string& name : *names) {
    if (!IsDatabaseFile(name)) continue;
    RETURN_IF_ERROR(folder_->RemoveFile(absl::StrCat(std::string(subfolder), "/", name)));
  }
  return folder_->RemoveFolder(subfolder);
}

absl::Status FolderClaim::Release() const {
  RETURN_IF_ERROR(Clear(kStagingName));
  if (!marked_here_) return absl::OkStatus();
  // Another index's files may have been copied in.
  const absl::StatusOr<proto::Head> head = ReadHead(*folder_);
  if (head.ok() ? head->generation() != 0 : !absl::IsNotFound(head.status())) return head.status();
  RETURN_IF_ERROR(Clear(kDatabaseName));
  for (const std::string_view name : {kHeadName, FolderLock::kHolderName}) {
    const absl::Status removed = folder_->RemoveFile(name);
    if (!absl::IsNotFound(removed)) RETURN_IF_ERROR(removed);
  }
  if (folder_->is_new()) folder_->RemoveSelf();
  return absl::OkStatus();
}

FolderClaim::~FolderClaim() {
  // What cannot be cleared now is cleared by the next writer.
  try {
    if (signature_) Release().IgnoreError();
  } catch (const std::bad_alloc&) {
  }
}

}  // namespace docsim::storage
