#include "storage/backup.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "storage/backup_folder.h"
#include "storage/database.h"
#include "storage/errors.h"
#include "storage/folder_claim.h"
#include "storage/index_folder.h"

namespace docsim::storage {
namespace {

absl::StatusOr<uint32_t> Choose(const BackupFolder& backups, std::optional<uint32_t> wanted) {
  const Path& folder = backups.folder().path();
  const std::vector<uint32_t> numbers = backups.Numbers();
  if (numbers.empty()) return absl::NotFoundError(folder.string() + " holds no finished backup");
  if (!wanted) return numbers.back();
  if (std::ranges::binary_search(numbers, *wanted)) return *wanted;
  return absl::NotFoundError(absl::StrFormat("%s has no backup %d. It has: %s", folder.string(),
                                             *wanted, absl::StrJoin(numbers, ", ")));
}

// RefuseInsideIndex, which every claim of a folder asks, cannot see that a folder is about to
// become an index or to hold backups.
absl::Status RefuseNesting(const Path& index, const Path& folder) {
  std::error_code error;
  const auto contains = [&](const Path& outer, const Path& inner) {
    const Path way = std::filesystem::relative(std::filesystem::absolute(inner, error),
                                               std::filesystem::absolute(outer, error), error);
    return !way.empty() && *way.begin() != "..";
  };
  if (!contains(index, folder) && !contains(folder, index)) return absl::OkStatus();
  return absl::FailedPreconditionError(
      "the index and its backups need separate folders, neither inside the other");
}

// Only sound backups count toward `keep`. The newest has just been verified.
absl::Status KeepNewest(BackupFolder& backups, uint32_t keep) {
  std::vector<uint32_t> older = backups.Numbers();
  if (older.size() <= keep) return absl::OkStatus();
  older.pop_back();
  for (uint32_t sound = 1; sound < keep && !older.empty(); older.pop_back()) {
    const absl::Status verified = backups.Verify(older.back());
    if (!absl::IsDataLoss(verified)) RETURN_IF_ERROR(verified);
    sound += verified.ok() ? 1 : 0;
  }
  for (const uint32_t number : older) RETURN_IF_ERROR(backups.Delete(number));
  return absl::OkStatus();
}

// Leaves a verified copy of the backup in the staging folder.
absl::StatusOr<proto::Commit> Stage(const BackupFolder& backups, uint32_t number,
                                    const FolderClaim& claim) {
  if (absl::IsAlreadyExists(claim.Clear(kStagingName))) {
    return absl::FailedPreconditionError(
        absl::StrFormat("%s holds files that docsim did not make. Move them elsewhere",
                        (claim.folder()->path() / kStagingName).string()));
  }
  RETURN_IF_ERROR(claim.folder()->MakeFolder(kStagingName));
  RETURN_IF_ERROR(backups.CopyOut(number, claim.folder(), kStagingName));
  RETURN_IF_ERROR(claim.folder()->SyncFolder(kStagingName));
  std::string fingerprint;
  const auto copy = Database::OpenPinned(claim.folder(), kStagingName, fingerprint);
  const absl::Status verified = copy.ok() ? (*copy)->VerifyChecksums() : copy.status();
  if (absl::IsDataLoss(verified)) return backups.Damaged(number, DamageOf(verified));
  RETURN_IF_ERROR(verified);
  return (*copy)->commit();
}

absl::Status SwapIn(const Folder& folder) {
  const absl::Status standing = folder.Stat(kDatabaseName).status();
  if (!absl::IsNotFound(standing)) RETURN_IF_ERROR(standing);
  RETURN_IF_ERROR(standing.ok() ? folder.Exchange(kStagingName, kDatabaseName)
                                : folder.Rename(kStagingName, kDatabaseName));
  return folder.SyncFolder("");
}

absl::Status RestoreInto(FolderClaim& claim, const BackupFolder& backups, uint32_t number,
                         bool replace) {
  const Folder& target = *claim.folder();
  const auto standing = Database::OpenSnapshot(claim.folder());
  const absl::Status& present = standing.status();
  if (absl::IsInternal(present) || absl::IsAborted(present)) return present;
  if (!replace && !absl::IsNotFound(present)) {
    return MakeError(absl::StatusCode::kAlreadyExists, target.path().string(),
                     " is an index already. Give ", OptionName{"replace", OptionName::kOn},
                     " to overwrite it, or name a new folder");
  }
  if (absl::Status usable = target.RequireChangeable(kDatabaseName); !absl::IsNotFound(usable)) {
    RETURN_IF_ERROR(usable);
  }
  ASSIGN_OR_RETURN(const proto::Commit commit, Stage(backups, number, claim));

  // Two things must change, the database and the head. In between, the head accepts either
  // database.
  absl::StatusOr<proto::Head> head = ReadHead(target);
  if (absl::IsInternal(head.status())) return head.status();
  if (!head.ok()) head.emplace().set_generation(std::numeric_limits<uint64_t>::max());
  if (head->restoring() != 0 && present.ok()) {
    head->set_generation((*standing)->commit().generation());
    head->set_commit((*standing)->commit().id());
  }
  head->set_restoring(commit.id());
  head->set_format(std::max(head->format(), commit.format()));
  if (absl::IsNotFound(present)) head->set_is_copy(true);
  RETURN_IF_ERROR(WriteHead(target, *head));
  claim.Keep();
  RETURN_IF_ERROR(SwapIn(target));
  return Acknowledge(target, commit, head->is_copy());
}

}  // namespace

absl::StatusOr<BackupInfo> Backup(const Place& index, const Place& folder,
                                  const BackupOptions& options) {
  if (options.keep == 0U) return BadArgument(OptionName{"keep"}, " must be at least 1");
  ASSIGN_OR_RETURN(const std::shared_ptr<Folder> source, OpenIndexFolder(index));
  ASSIGN_OR_RETURN(auto snapshot, Database::OpenSnapshot(source));
  RETURN_IF_ERROR(RefuseNesting(index.path, folder.path));
  ASSIGN_OR_RETURN(auto backups, BackupFolder::OpenToWrite(folder, *snapshot, options));
  // After a wait for the folder, a later number must not hold an earlier commit.
  source->ForgetSubfolders();
  ASSIGN_OR_RETURN(auto latest, Database::OpenSnapshot(source));
  if (latest->commit().identity() == snapshot->commit().identity()) snapshot = std::move(latest);

  // Neither a damaged index nor a damaged shared file may push a sound backup out.
  RETURN_IF_ERROR(snapshot->VerifyChecksums());
  ASSIGN_OR_RETURN(const uint32_t number, backups.Add(*snapshot));
  if (absl::Status verified = backups.Verify(number); !verified.ok()) {
    backups.Delete(number).IgnoreError();
    return verified;
  }
  RETURN_IF_ERROR(backups.folder().CheckPlace());
  if (options.keep) RETURN_IF_ERROR(KeepNewest(backups, *options.keep));
  return backups.Describe(number);
}

absl::StatusOr<std::vector<BackupInfo>> ListBackups(const Place& folder, bool verify,
                                                    const OnWait& on_wait) {
  ASSIGN_OR_RETURN(const auto backups,
                   BackupFolder::OpenToRead(folder, {BackupOptions().wait, on_wait}));
  std::vector<BackupInfo> list;
  absl::Status damage;
  for (const uint32_t number : backups.Numbers()) {
    const absl::StatusOr<BackupInfo> info = backups.Describe(number);
    const absl::Status status = info.ok() && verify ? backups.Verify(number) : info.status();
    if (!absl::IsDataLoss(status)) RETURN_IF_ERROR(status);
    damage.Update(status);
    if (status.ok()) list.push_back(*info);
  }
  if (damage.ok()) return list;
  const std::string sound = absl::StrJoin(list, ", ", [](std::string* out, const BackupInfo& one) {
    absl::StrAppend(out, one.number);
  });
  return MakeError(damage.code(), damage,
                   ". No damage was found in: ", sound.empty() ? "none" : sound);
}

absl::StatusOr<BackupInfo> Restore(const Place& folder, const Place& index,
                                   const RestoreOptions& options) {
  const Wait wait{options.wait, options.on_wait};
  ASSIGN_OR_RETURN(const auto backups, BackupFolder::OpenToRead(folder, wait));
  RETURN_IF_ERROR(RefuseNesting(index.path, folder.path));
  ASSIGN_OR_RETURN(const uint32_t number, Choose(backups, options.backup));
  ASSIGN_OR_RETURN(const BackupInfo info, backups.Describe(number));
  RETURN_IF_ERROR(backups.Verify(number));
  ASSIGN_OR_RETURN(const Access access, backups.AccessFor(index.path));
  ASSIGN_OR_RETURN(const auto claim, FolderClaim::Take(index, {true, wait, access}));
  RETURN_IF_ERROR(claim->folder()->Explain(RestoreInto(*claim, backups, number, options.replace)));
  return info;
}

}  // namespace docsim::storage
