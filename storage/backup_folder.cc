#include "storage/backup_folder.h"

#include <rocksdb/db.h>
#include <rocksdb/file_system.h>

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "storage/errors.h"
#include "storage/folder_files.h"
#include "storage/index_folder.h"
#include "storage/record_file.h"
#include "storage/rocks.h"
#include "storage/threadless_env.h"

namespace docsim::storage {
namespace {

constexpr std::string_view kMetaName = "meta";
constexpr std::string_view kPrivateName = "private";
constexpr std::string_view kSharedName = "shared_checksum";
constexpr std::array kSubfolders = {kMetaName, kPrivateName, kSharedName};

// Whether the engine or docsim makes a file or folder of this name, `depth` levels down.
bool IsBackupFileName(std::string_view name, int depth, bool marked) {
  if (IsDesktopLitter(name)) return true;
  if (depth == 0) {
    return name.starts_with(kBackupMarkName) ||
           (marked && std::ranges::contains(kSubfolders, name));
  }
  if (name.starts_with('.')) name.remove_prefix(1);
  if (name.ends_with(".tmp")) name.remove_suffix(4);
  if (depth == 2) return name.starts_with("CURRENT") || name.starts_with("MANIFEST-");
  return !name.empty() && absl::ascii_isdigit(name[0]) &&
         (name.ends_with(".sst") || std::ranges::all_of(name, absl::ascii_isdigit));
}

absl::Status RefuseStrangers(const Folder& folder, const Path& within, int depth, bool marked) {
  RETURN_IF_ERROR(folder.RequireChangeable(within.native()));
  ASSIGN_OR_RETURN(const std::vector<std::string> names, folder.List(within.native()));
  const auto is_there = [&](std::string_view name) { return std::ranges::contains(names, name); };
  if (!marked && std::ranges::all_of(kSubfolders, is_there)) {
    return absl::FailedPreconditionError(
        absl::StrFormat("%s lacks the file %s, which says whose backups it holds. Back up to a new "
                        "folder; any that are here can still be restored",
                        folder.path().string(), kBackupMarkName));
  }
  for (const std::string& name : names) {
    if (!IsBackupFileName(name, depth, marked)) {
      return absl::FailedPreconditionError(
          absl::StrFormat("%s is no part of a docsim backup. Back up to a folder of its own",
                          (folder.path() / within / name).string()));
    }
    if (IsDesktopLitter(name)) continue;
    ASSIGN_OR_RETURN(const FileStatus status, folder.Stat((within / name).native()));
    if (S_ISDIR(status.st_mode)) {
      RETURN_IF_ERROR(RefuseStrangers(folder, within / name, depth + 1, marked));
    }
  }
  return absl::OkStatus();
}

// A backup exists while its file in meta/ does. The engine syncs folders only at the end, so a
// power cut could leave that file without the others. This syncs them around each change in meta/.
class OrderedFiles : public rocksdb::FileSystemWrapper {
 public:
  explicit OrderedFiles(const std::shared_ptr<const Folder>& folder)
      : FileSystemWrapper(FilesOf(folder)), folder_(folder) {}

  const char* Name() const override { return "OrderedFiles"; }

  rocksdb::IOStatus RenameFile(const std::string& from, const std::string& to,
                               const rocksdb::IOOptions&, rocksdb::IODebugContext*) override {
    return ToRocks(Rename(from, to));
  }
  rocksdb::IOStatus DeleteFile(const std::string& name, const rocksdb::IOOptions&,
                               rocksdb::IODebugContext*) override {
    return ToRocks(Remove(name));
  }

 private:
  static bool IsMeta(const Path& file) { return file.parent_path().filename() == kMetaName; }

  absl::Status Rename(const Path& from, const Path& to) const {
    if (IsMeta(to)) {
      for (const Path& name :
           {kPrivateName / to.filename(), Path(kPrivateName), Path(kSharedName), Path()}) {
        RETURN_IF_ERROR(folder_->SyncFolder(name.native()));
      }
    }
    return folder_->Rename(from.native(), to.native());
  }

  absl::Status Remove(const Path& name) const {
    // The engine takes the files of a backup that it could not read for garbage.
    RETURN_IF_ERROR(folder_->read_failure());
    RETURN_IF_ERROR(folder_->RemoveFile(name.native()));
    return IsMeta(name) ? folder_->SyncFolder(kMetaName) : absl::OkStatus();
  }

  std::shared_ptr<const Folder> folder_;
};

// Nullopt if the folder has no mark.
absl::StatusOr<std::optional<proto::BackupMark>> ReadMark(const Folder& folder) {
  proto::BackupMark mark;
  const absl::Status status = ReadRecord(folder, kBackupMarkName, mark);
  if (absl::IsNotFound(status)) return std::nullopt;
  // A damaged mark must not stand between a user and sound backups. This one matches no index.
  if (absl::IsDataLoss(status)) return proto::BackupMark();
  RETURN_IF_ERROR(status);
  RETURN_IF_ERROR(CheckFormat(mark.format(), folder.path()));
  return mark;
}

// FailedPrecondition unless `index` may go on with the backups of `mark`. A restored or moved index
// takes the place of one that is no longer where it was.
absl::Status CheckLineage(const Database& index, const Folder& folder,
                          const proto::BackupMark& mark, bool prunes) {
  const auto refusal = [&](std::string_view reason, const auto&... or_else) {
    return MakeError(absl::StatusCode::kFailedPrecondition, folder.path().string(), " ", reason,
                     ". Back up to another folder", or_else...);
  };
  if (mark.identity() != index.commit().identity()) {
    return refusal(mark.identity() == 0 ? "has a damaged mark"
                                        : "holds the backups of another index");
  }
  if (mark.index().empty()) {
    if (!prunes || !index.head().is_copy()) return absl::OkStatus();
    return refusal("does not say where its index is, and this is a restored copy of that",
                   " or, if the original is gone, once without ", OptionName{"keep"});
  }
  ASSIGN_OR_RETURN(const FileStatus ours, index.folder().Stat(""));
  if (FileStatus marked{}; stat(mark.index().c_str(), &marked) == 0 && IsSameFile(marked, ours)) {
    return absl::OkStatus();
  }
  const auto original = Database::OpenSnapshot(Place(mark.index()));
  const std::string held = absl::StrFormat("holds the backups of %s", mark.index());
  if (absl::IsInternal(original.status())) {
    return refusal(held + ", which cannot be read and may still be there",
                   ", or once as a user who can look");
  }
  // A damaged index needs its backups most.
  if (original.ok() ? (*original)->commit().identity() == mark.identity()
                    : absl::IsDataLoss(original.status())) {
    return refusal(held + ", and this is a copy of that index",
                   " or, if the copy is to take its place, first move or delete the original");
  }
  return absl::OkStatus();
}

absl::StatusOr<proto::BackupMark> MarkOf(const Database& index) {
  // That of the index's files, less those users who cannot get at them.
  ASSIGN_OR_RETURN(Access access, AccessOf(index.folder(), kHeadName, kDatabaseName));
  for (const Path& name : {Path(), Path(kDatabaseName), Path(kDatabaseName) / "CURRENT"}) {
    const absl::StatusOr<FileStatus> gate = index.folder().Stat(name.native());
    if (absl::IsNotFound(gate.status())) continue;
    RETURN_IF_ERROR(gate.status());
    access.ShutOutAs(index.folder().path() / name, *gate);
  }
  proto::BackupMark mark;
  std::error_code error;
  mark.set_format(index.commit().format());
  mark.set_identity(index.commit().identity());
  mark.set_index(std::filesystem::canonical(index.folder().path(), error));
  *mark.mutable_access() = access.Stored();
  return mark;
}

// For a copy of the index, outside the folders that guard the index.
Access AccessElsewhere(const proto::BackupMark& mark) {
  Access access = Access::Of(mark.access());
  for (Path inner = mark.index(); inner.has_relative_path(); inner = inner.parent_path()) {
    const Path outer = inner.parent_path();
    if (FileStatus gate{}; stat(outer.c_str(), &gate) == 0) access.ShutOutAs(outer, gate);
  }
  return access;
}

// New backups share the files of old ones, so these must be out of reach too.
absl::Status Protect(Folder& folder, Access access, bool marked) {
  if (marked) {
    ASSIGN_OR_RETURN(const Access standing, AccessOf(folder, kBackupMarkName, kSharedName));
    access.LimitTo(standing);
    access.set_owner(standing.owner());
  }
  folder.set_access(access);
  for (const std::string_view name : {kBackupMarkName, kMetaName, kPrivateName, kSharedName}) {
    if (absl::Status given = folder.GiveAccess(name); !absl::IsNotFound(given)) {
      RETURN_IF_ERROR(given);
    }
  }
  return absl::OkStatus();
}

}  // namespace

BackupFolder::BackupFolder(std::shared_ptr<Folder> folder, FolderLock lock)
    : folder_(std::move(folder)),
      lock_(std::move(lock)),
      env_(std::make_unique<ThreadlessEnv>(std::make_shared<OrderedFiles>(folder_))) {}

rocksdb::BackupEngineOptions BackupFolder::EngineOptions() const {
  RequireRoomForRocks();
  return rocksdb::BackupEngineOptions(".", env_.get());
}

const rocksdb::BackupEngineReadOnlyBase& BackupFolder::engine() const {
  if (writer_) return *writer_;
  return *reader_;
}

absl::StatusOr<BackupFolder> BackupFolder::OpenToWrite(const Place& place, const Database& index,
                                                       const BackupOptions& options) {
  RETURN_IF_ERROR(RefuseInsideIndex(place.path));
  ASSIGN_OR_RETURN(proto::BackupMark mark, MarkOf(index));
  const Access access = AccessElsewhere(mark);
  ASSIGN_OR_RETURN(std::shared_ptr<Folder> folder, Folder::Make(place, access));
  ASSIGN_OR_RETURN(FolderLock lock,
                   FolderLock::OnFolder(*folder, "", Deadline({options.wait, options.on_wait})));
  RETURN_IF_ERROR(folder->CheckPlace());
  ASSIGN_OR_RETURN(const std::optional<proto::BackupMark> standing, ReadMark(*folder));
  if (standing) RETURN_IF_ERROR(CheckLineage(index, *folder, *standing, options.keep.has_value()));
  RETURN_IF_ERROR(RefuseStrangers(*folder, "", 0, standing.has_value()));
  RETURN_IF_ERROR(Protect(*folder, access, standing.has_value()));
  if (standing) mark.set_format(std::max(mark.format(), standing->format()));
  if (!standing || standing->SerializeAsString() != mark.SerializeAsString()) {
    RETURN_IF_ERROR(WriteRecord(*folder, kBackupMarkName, mark));
  }
  return BackupFolder(std::move(folder), std::move(lock));
}

absl::StatusOr<BackupFolder> BackupFolder::OpenToRead(const Place& place, const Wait& wait) {
  ASSIGN_OR_RETURN(std::shared_ptr<Folder> folder, Folder::Open(place));
  ASSIGN_OR_RETURN(const std::optional<proto::BackupMark> mark, ReadMark(*folder));
  const absl::Status has_meta = folder->Stat(kMetaName).status();
  if (absl::IsNotFound(has_meta) ||
      (!mark && absl::IsNotFound(folder->Stat(kSharedName).status()))) {
    return absl::NotFoundError(place.path.string() + " holds no docsim backups. Check the path");
  }
  RETURN_IF_ERROR(has_meta);
  ASSIGN_OR_RETURN(FolderLock lock, FolderLock::OnFolder(*folder, "", Deadline(wait)));
  BackupFolder backups(folder, std::move(lock));
  rocksdb::BackupEngineReadOnly* engine = nullptr;
  const rocksdb::Status opened =
      rocksdb::BackupEngineReadOnly::Open(backups.EngineOptions(), backups.env_.get(), &engine);
  backups.reader_.reset(engine);
  RETURN_IF_ERROR(backups.Explain(0, opened));
  RETURN_IF_ERROR(folder->read_failure());
  return backups;
}

absl::StatusOr<Access> BackupFolder::AccessFor(const Path& target) const {
  ASSIGN_OR_RETURN(const std::optional<proto::BackupMark> mark, ReadMark(*folder_));
  ASSIGN_OR_RETURN(Access access, AccessOf(*folder_, kBackupMarkName, kSharedName));
  ASSIGN_OR_RETURN(const FileStatus root, folder_->Stat(""));
  access.ShutOutAs(folder_->path(), root);
  std::error_code error;
  const Path parent = std::filesystem::weakly_canonical(target / "..", error);
  if (mark && mark->has_access()) {
    Access original = Access::Of(mark->access());
    if (!equivalent(parent, Path(mark->index()).parent_path(), error)) original.LimitTo(access);
    return original;
  }
  if (FileStatus status{}; access.owner() == 0 && stat(parent.c_str(), &status) == 0) {
    access.set_owner(status.st_uid);
  }
  return access;
}

absl::StatusOr<uint32_t> BackupFolder::Add(const Database& snapshot) {
  rocksdb::BackupEngine* engine = nullptr;
  const rocksdb::Status opened =
      rocksdb::BackupEngine::Open(EngineOptions(), snapshot.rocks().GetEnv(), &engine);
  writer_.reset(engine);
  RETURN_IF_ERROR(Explain(0, opened));
  RETURN_IF_ERROR(folder_->read_failure());
  rocksdb::BackupID number = 0;
  const rocksdb::Status made = writer_->CreateNewBackupWithMetadata(
      {}, &snapshot.rocks(), snapshot.commit().SerializeAsString(), &number);
  if (!made.ok()) RETURN_IF_ERROR(snapshot.folder().read_failure());
  RETURN_IF_ERROR(Explain(0, made));
  return number;
}

absl::Status BackupFolder::Delete(uint32_t number) {
  return Explain(number, writer_->DeleteBackup(number));
}

std::vector<uint32_t> BackupFolder::Numbers() const {
  std::vector<uint32_t> numbers;
  engine().GetCorruptedBackups(&numbers);
  std::vector<rocksdb::BackupInfo> backups;
  engine().GetBackupInfo(&backups);
  for (const rocksdb::BackupInfo& backup : backups) numbers.push_back(backup.backup_id);
  std::ranges::sort(numbers);
  return numbers;
}

absl::StatusOr<BackupInfo> BackupFolder::Describe(uint32_t number) const {
  rocksdb::BackupInfo backup;
  RETURN_IF_ERROR(Explain(number, engine().GetBackupInfo(number, &backup)));
  proto::Commit commit;
  if (!commit.ParseFromString(backup.app_metadata)) {
    return Explain(number, rocksdb::Status::Corruption("its description does not parse"));
  }
  return BackupInfo{number, backup.timestamp, commit.documents(), backup.size};
}

absl::Status BackupFolder::Verify(uint32_t number) const {
  return Explain(number, engine().VerifyBackup(number, /*verify_with_checksum=*/true));
}

absl::Status BackupFolder::CopyOut(uint32_t number, const std::shared_ptr<Folder>& target,
                                   std::string_view subfolder) const {
  // An engine has one file system for databases, so this takes another engine.
  ThreadlessEnv target_env(FilesOf(target));
  rocksdb::BackupEngineReadOnly* engine = nullptr;
  rocksdb::Status status =
      rocksdb::BackupEngineReadOnly::Open(EngineOptions(), &target_env, &engine);
  const std::unique_ptr<rocksdb::BackupEngineReadOnly> copier(engine);
  const std::string name(subfolder);
  if (status.ok())
    status = copier->RestoreDBFromBackup(rocksdb::RestoreOptions(), number, name, name);
  return target->Explain(Explain(number, status));
}

absl::Status BackupFolder::Damaged(uint32_t number, std::string_view what) const {
  if (number == 0) {
    return absl::DataLossError(
        absl::StrFormat("the backups in %s are damaged: %s. Make new ones in a new folder",
                        folder_->path().string(), what));
  }
  return MakeError(
      absl::StatusCode::kDataLoss, "backup ", number, " in ", folder_->path().string(),
      " is damaged: ", what,
      ". `docsim backups DIR --verify` names the sound ones: restore one of those with ",
      OptionName{"backup"}, ", and make new backups in a new folder");
}

absl::Status BackupFolder::Explain(uint32_t number, const rocksdb::Status& status) const {
  const absl::Status general = FromRocks(status);
  return folder_->Explain(absl::IsDataLoss(general) ? Damaged(number, DamageOf(general)) : general);
}

bool IsBackupFolder(const Path& path) {
  std::error_code error;
  if (!exists(path / kBackupMarkName, error)) return false;
  const absl::StatusOr<std::shared_ptr<Folder>> folder = Folder::Open(path);
  proto::BackupMark mark;
  return folder.ok() && (ReadRecord(**folder, kBackupMarkName, mark).ok() ||
                         (exists(path / kMetaName, error) && exists(path / kSharedName, error)));
}

}  // namespace docsim::storage
