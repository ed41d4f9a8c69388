#include "storage/backup.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "docsim/status_macros.h"
#include "storage/backup_folder.h"
#include "storage/database.h"
#include "storage/index_folder.h"

namespace docsim::storage {
namespace {

absl::StatusOr<uint32_t> Choose(const BackupFolder& backups, const Path& folder,
                                std::optional<uint32_t> wanted) {
  const std::vector<uint32_t> numbers = backups.Numbers();
  if (numbers.empty()) return absl::NotFoundError(folder.string() + " holds no finished backup");
  if (!wanted) return numbers.back();
  if (std::ranges::binary_search(numbers, *wanted)) return *wanted;
  return absl::NotFoundError(absl::StrFormat("%s has no backup %d. It has: %s", folder.string(),
                                             *wanted, absl::StrJoin(numbers, ", ")));
}

// A restore clears parts of the index's folder, and a backup would make the folder a stranger's.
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

absl::StatusOr<proto::Commit> VerifiedCommit(const Disk& disk, const Path& database) {
  std::string fingerprint;
  ASSIGN_OR_RETURN(const auto copy, Database::OpenPinned(disk, database, fingerprint));
  RETURN_IF_ERROR(copy->VerifyChecksums());
  return copy->commit();
}

}  // namespace

absl::StatusOr<BackupInfo> Backup(const Disk& disk, const Path& index, const Path& folder,
                                  const BackupOptions& options) {
  if (options.keep == 0U) return absl::InvalidArgumentError("--keep must be at least 1");
  const IndexFolder source(disk, index);
  ASSIGN_OR_RETURN(auto snapshot, Database::OpenSnapshot(source));
  RETURN_IF_ERROR(RefuseNesting(index, folder));
  const uint64_t identity = snapshot->commit().identity();
  ASSIGN_OR_RETURN(auto backups, BackupFolder::OpenToWrite(disk, folder, identity, options.wait));
  // After a wait for the folder, a later number must not hold an earlier commit.
  ASSIGN_OR_RETURN(auto latest, Database::OpenSnapshot(source));
  if (latest->commit().identity() == identity) snapshot = std::move(latest);

  // Neither a damaged index nor a damaged shared file may push a sound backup out.
  RETURN_IF_ERROR(snapshot->VerifyChecksums());
  ASSIGN_OR_RETURN(const uint32_t number, backups.Add(*snapshot));
  if (absl::Status verified = backups.Verify(number); !verified.ok()) {
    backups.Delete(number).IgnoreError();
    return verified;
  }
  if (options.keep) RETURN_IF_ERROR(KeepNewest(backups, *options.keep));
  return backups.Describe(number);
}

absl::StatusOr<std::vector<BackupInfo>> ListBackups(const Disk& disk, const Path& folder,
                                                    bool verify) {
  ASSIGN_OR_RETURN(const auto backups,
                   BackupFolder::OpenToRead(disk, folder, BackupOptions().wait));
  std::vector<BackupInfo> list;
  std::vector<uint32_t> sound;
  absl::Status damage;
  for (const uint32_t number : backups.Numbers()) {
    const absl::StatusOr<BackupInfo> info = backups.Describe(number);
    const absl::Status status = info.ok() && verify ? backups.Verify(number) : info.status();
    if (!absl::IsDataLoss(status)) RETURN_IF_ERROR(status);
    damage.Update(status);
    if (!status.ok()) continue;
    list.push_back(*info);
    sound.push_back(number);
  }
  if (damage.ok()) return list;
  return absl::DataLossError(absl::StrFormat("%s. No damage was found in: %s", damage.message(),
                                             sound.empty() ? "none" : absl::StrJoin(sound, ", ")));
}

absl::StatusOr<BackupInfo> Restore(const Disk& disk, const Path& folder, const Path& index,
                                   const RestoreOptions& options) {
  ASSIGN_OR_RETURN(const auto backups, BackupFolder::OpenToRead(disk, folder, options.wait));
  RETURN_IF_ERROR(RefuseNesting(index, folder));
  ASSIGN_OR_RETURN(const uint32_t number, Choose(backups, folder, options.backup));
  ASSIGN_OR_RETURN(const BackupInfo info, backups.Describe(number));
  RETURN_IF_ERROR(backups.Verify(number));

  const IndexFolder target(disk, index);
  ASSIGN_OR_RETURN(const auto claim, FolderClaim::Take(target, /*create=*/true, options.wait));
  const auto standing = Database::OpenSnapshot(target);
  const absl::Status& present = standing.status();
  if (absl::IsInternal(present)) return present;
  if (!options.replace && !absl::IsNotFound(present)) {
    return absl::AlreadyExistsError(absl::StrFormat(
        "%s is an index already. Give --replace to overwrite it, or name a new folder",
        index.string()));
  }
  RETURN_IF_ERROR(backups.CopyOut(number, target.staging()));
  ASSIGN_OR_RETURN(const proto::Commit commit, VerifiedCommit(disk, target.staging()));

  // Two things must change, the database and the head. In between, the head accepts either
  // database.
  absl::StatusOr<proto::Head> head = target.ReadHead();
  if (absl::IsInternal(head.status())) return head.status();
  if (!head.ok()) head.emplace().set_generation(std::numeric_limits<uint64_t>::max());
  if (head->restoring() != 0 && present.ok()) {
    head->set_generation((*standing)->commit().generation());
    head->set_commit((*standing)->commit().id());
  }
  head->set_restoring(commit.id());
  RETURN_IF_ERROR(target.WriteHead(*head));
  claim->Keep();
  RETURN_IF_ERROR(disk.SwapIn(target.staging(), target.database()));
  RETURN_IF_ERROR(target.Acknowledge(commit));
  return info;
}

}  // namespace docsim::storage
