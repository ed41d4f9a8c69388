#include "storage/backup_folder.h"

#include <rocksdb/db.h>
#include <rocksdb/file_system.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "docsim/status_macros.h"
#include "storage/index_folder.h"
#include "storage/rocks.h"
#include "storage/threadless_env.h"

namespace docsim::storage {
namespace {

// Whether the engine or docsim makes a file or folder of this name, `depth` levels down.
bool IsOurs(std::string_view name, int depth, bool marked) {
  if (IsDesktopLitter(name)) return true;
  if (depth == 0) {
    return name.starts_with(kBackupMarkName) ||
           (marked && (name == "meta" || name == "private" || name == "shared_checksum"));
  }
  if (name.starts_with('.')) name.remove_prefix(1);
  if (name.ends_with(".tmp")) name.remove_suffix(4);
  if (depth == 2) return name.starts_with("CURRENT") || name.starts_with("MANIFEST-");
  return !name.empty() && absl::ascii_isdigit(name[0]) &&
         (name.ends_with(".sst") || std::ranges::all_of(name, absl::ascii_isdigit));
}

absl::Status RefuseStrangers(const Disk& disk, const Path& folder, int depth, bool marked) {
  ASSIGN_OR_RETURN(const std::vector<std::string> names, disk.List(folder));
  for (const std::string& name : names) {
    if (!IsOurs(name, depth, marked)) {
      return absl::FailedPreconditionError(
          absl::StrFormat("%s is no part of a docsim backup. Back up to a folder of its own",
                          (folder / name).string()));
    }
    std::error_code error;
    if (!IsDesktopLitter(name) && std::filesystem::is_directory(folder / name, error)) {
      RETURN_IF_ERROR(RefuseStrangers(disk, folder / name, depth + 1, marked));
    }
  }
  return absl::OkStatus();
}

// A backup exists while its file in meta/ does. The engine syncs folders only at the end, so a
// power cut could leave that file without the others. This syncs them around each change in meta/.
class OrderedFiles : public rocksdb::FileSystemWrapper {
 public:
  OrderedFiles(const Disk& disk, Path root)
      : FileSystemWrapper(disk.files()), disk_(disk), root_(std::move(root)) {}

  const char* Name() const override { return "OrderedFiles"; }

  rocksdb::IOStatus RenameFile(const std::string& from, const std::string& to,
                               const rocksdb::IOOptions& options,
                               rocksdb::IODebugContext* debug) override {
    if (IsMeta(to) && !Sync({root_ / "private" / Path(to).filename(), root_ / "private",
                             root_ / "shared_checksum", root_})) {
      return rocksdb::IOStatus::IOError("cannot sync", root_.string());
    }
    return target()->RenameFile(from, to, options, debug);
  }

  rocksdb::IOStatus DeleteFile(const std::string& path, const rocksdb::IOOptions& options,
                               rocksdb::IODebugContext* debug) override {
    rocksdb::IOStatus status = target()->DeleteFile(path, options, debug);
    if (!status.ok() || !IsMeta(path) || Sync({root_ / "meta"})) return status;
    return rocksdb::IOStatus::IOError("cannot sync", root_.string());
  }

 private:
  static bool IsMeta(const Path& file) { return file.parent_path().filename() == "meta"; }

  bool Sync(std::initializer_list<Path> folders) const {
    return std::ranges::all_of(folders, [&](const Path& f) { return disk_.SyncFolder(f).ok(); });
  }

  Disk disk_;
  Path root_;
};

// Nullopt if the folder has no mark.
absl::StatusOr<std::optional<uint64_t>> ReadIdentity(const Disk& disk, const Path& folder) {
  RETURN_IF_ERROR(disk.List(folder).status());
  proto::BackupMark mark;
  const absl::Status status = disk.ReadRecord(folder / kBackupMarkName, mark);
  if (absl::IsNotFound(status)) return std::nullopt;
  // A damaged mark must not stand between a user and sound backups; 0 matches no index.
  if (absl::IsDataLoss(status)) return 0;
  RETURN_IF_ERROR(status);
  RETURN_IF_ERROR(CheckFormat(mark.format(), folder));
  return mark.identity();
}

}  // namespace

BackupFolder::BackupFolder(const Disk& disk, Path path, FolderLock lock)
    : path_(std::move(path)),
      lock_(std::move(lock)),
      env_(std::make_unique<ThreadlessEnv>(std::make_shared<OrderedFiles>(disk, path_))) {}

rocksdb::BackupEngineOptions BackupFolder::EngineOptions() const {
  return rocksdb::BackupEngineOptions(path_, env_.get());
}

const rocksdb::BackupEngineReadOnlyBase& BackupFolder::engine() const {
  if (writer_) return *writer_;
  return *reader_;
}

absl::StatusOr<BackupFolder> BackupFolder::OpenToWrite(const Disk& disk, const Path& path,
                                                       uint64_t identity, Wait wait) {
  RETURN_IF_ERROR(RefuseInsideIndex(path));
  const absl::Status listed = disk.List(path).status();
  RETURN_IF_ERROR(absl::IsNotFound(listed) ? disk.MakeFolder(path) : listed);
  ASSIGN_OR_RETURN(FolderLock lock, FolderLock::OnFolder(path, wait));
  ASSIGN_OR_RETURN(const std::optional<uint64_t> owner, ReadIdentity(disk, path));
  if (owner && *owner != identity) {
    return absl::FailedPreconditionError(
        absl::StrFormat("%s %s. Back up to another folder", path.string(),
                        *owner == 0 ? "has a damaged mark" : "holds the backups of another index"));
  }
  RETURN_IF_ERROR(RefuseStrangers(disk, path, 0, owner.has_value()));
  if (!owner) {
    proto::BackupMark mark;
    mark.set_format(proto::FORMAT_CURRENT);
    mark.set_identity(identity);
    RETURN_IF_ERROR(disk.WriteRecord(path / kBackupMarkName, mark));
  }
  return BackupFolder(disk, path, std::move(lock));
}

absl::StatusOr<BackupFolder> BackupFolder::OpenToRead(const Disk& disk, const Path& path,
                                                      Wait wait) {
  ASSIGN_OR_RETURN(const std::optional<uint64_t> owner, ReadIdentity(disk, path));
  std::error_code error;
  if (!owner || !std::filesystem::exists(path / "meta", error)) {
    return absl::NotFoundError(path.string() + " holds no docsim backups. Check the path");
  }
  ASSIGN_OR_RETURN(FolderLock lock, FolderLock::OnFolder(path, wait));
  BackupFolder folder(disk, path, std::move(lock));
  rocksdb::BackupEngineReadOnly* engine = nullptr;
  RETURN_IF_ERROR(FromRocks(
      rocksdb::BackupEngineReadOnly::Open(folder.EngineOptions(), folder.env_.get(), &engine)));
  folder.reader_.reset(engine);
  return folder;
}

absl::StatusOr<uint32_t> BackupFolder::Add(const Database& snapshot) {
  rocksdb::BackupEngine* engine = nullptr;
  RETURN_IF_ERROR(
      FromRocks(rocksdb::BackupEngine::Open(EngineOptions(), snapshot.rocks().GetEnv(), &engine)));
  writer_.reset(engine);
  rocksdb::BackupID number = 0;
  RETURN_IF_ERROR(FromRocks(writer_->CreateNewBackupWithMetadata(
      {}, &snapshot.rocks(), snapshot.commit().SerializeAsString(), &number)));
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

absl::Status BackupFolder::CopyOut(uint32_t number, const Path& target) const {
  return Explain(number,
                 engine().RestoreDBFromBackup(rocksdb::RestoreOptions(), number, target, target));
}

absl::Status BackupFolder::Explain(uint32_t number, const rocksdb::Status& status) const {
  absl::Status general = FromRocks(status);
  if (!absl::IsDataLoss(general)) return general;
  return absl::DataLossError(absl::StrFormat(
      "backup %d in %s is damaged: %s. Restore another one with --backup, and make new backups in "
      "a new folder",
      number, path_.string(), status.ToString()));
}

}  // namespace docsim::storage
