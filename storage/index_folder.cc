#include "storage/index_folder.h"

#include <sys/stat.h>

#include <algorithm>

#include "absl/strings/str_format.h"
#include "docsim/status_macros.h"
#include "storage/errors.h"
#include "storage/folder_lock.h"
#include "storage/key_space.h"
#include "storage/record_file.h"
#include "storage/table_scan.h"

namespace docsim::storage {
namespace {

constexpr uint64_t kEvidenceBytes = 256 << 10;  // of each table

bool IsIndexEntry(std::string_view key, std::string_view value) {
  if (key != kCommitKey) return ParseSegmentKey(key).has_value();
  proto::Commit commit;
  return commit.ParseFromArray(value.data(), static_cast<int>(value.size())) &&
         commit.identity() != 0 && commit.id() != 0;
}

absl::StatusOr<bool> HoldsOurTables(const Folder& folder) {
  const absl::StatusOr<FileStatus> database = folder.Stat(kDatabaseName);
  if (absl::IsInternal(database.status())) return database.status();
  if (!database.ok() || !S_ISDIR(database->st_mode)) return false;
  ASSIGN_OR_RETURN(const std::vector<std::string> names, ListTables(folder, kDatabaseName));
  for (const std::string& name : names) {
    ASSIGN_OR_RETURN(const File table, folder.OpenToRead(name));
    bool ours = false;
    const auto judge = [&](std::string_view key, std::string_view value, ValueExtent) {
      return !(ours = IsIndexEntry(key, value));
    };
    RETURN_IF_ERROR(ScanTable(table, judge, kEvidenceBytes));
    if (ours) return true;
  }
  RETURN_IF_ERROR(folder.read_failure());
  return false;
}

// What a first writer makes before the head.
bool IsBeginning(const std::string& name) {
  return name == FolderLock::kHolderName || name == std::string(kHeadName).append(kDraftSuffix);
}

}  // namespace

absl::StatusOr<std::shared_ptr<Folder>> OpenIndexFolder(const Place& place) {
  absl::StatusOr<std::shared_ptr<Folder>> folder = Folder::Open(place);
  if (absl::IsNotFound(folder.status())) return NoIndex(place.path);
  return folder;
}

absl::Status NoIndex(const Path& path) {
  return absl::NotFoundError(absl::StrFormat(
      "there is no index at %s. Check the path, or make one with `docsim add`", path.string()));
}

absl::StatusOr<proto::Head> ReadHead(const Folder& folder) {
  proto::Head head;
  absl::Status status = ReadRecord(folder, kHeadName, head);
  if (status.ok()) {
    RETURN_IF_ERROR(CheckFormat(head.format(), folder.path()));
    return head;
  }
  const bool missing = absl::IsNotFound(status);
  if (!missing && !absl::IsDataLoss(status)) return status;

  ASSIGN_OR_RETURN(std::vector<std::string> names, folder.List(""));
  const auto has = [&](std::string_view name) { return std::ranges::contains(names, name); };
  if (missing && has(kHeadName)) return NoIndex(folder.path());  // a first writer has just come
  ASSIGN_OR_RETURN(const bool is_index, HoldsOurTables(folder));
  if (is_index) {
    return missing ? Damaged((folder.path() / kHeadName).string() + " is missing") : status;
  }
  std::erase_if(names, [](const auto& name) { return IsBeginning(name) || IsDesktopLitter(name); });
  if (names.empty()) return NoIndex(folder.path());
  return absl::FailedPreconditionError(absl::StrFormat(
      "%s is not a docsim index: it holds %s. Name an index, or a new or empty folder%s",
      folder.path().string(),
      has(kBackupMarkName) ? "backups, which `docsim restore` reads" : std::ranges::max(names),
      has(kHeadName) && has(kDatabaseName)
          ? ". If it once was one, move it aside and restore a backup"
          : ""));
}

absl::Status WriteHead(const Folder& folder, proto::Head head) {
  if (head.format() == 0) head.set_format(proto::FORMAT_CURRENT);
  RETURN_IF_ERROR(folder.CheckPlace());
  const absl::Status status = WriteRecord(folder, kHeadName, head);
  return absl::IsNotFound(status) ? folder.Explain(Damaged(DamageOf(status))) : status;
}

absl::Status Acknowledge(const Folder& folder, const proto::Commit& commit, bool is_copy) {
  proto::Head head;
  head.set_format(commit.format());
  head.set_is_copy(is_copy);
  head.set_generation(commit.generation());
  head.set_commit(commit.id());
  return WriteHead(folder, head);
}

bool IsCurrent(const proto::Commit& commit, const proto::Head& head) {
  return commit.generation() > head.generation() || commit.id() == head.commit() ||
         commit.id() == head.restoring();
}

bool IsIndex(const Path& path) {
  // Most folders that are asked about have neither, and need not be listed.
  std::error_code error;
  if (!exists(path / kHeadName, error) && !exists(path / kDatabaseName, error)) return false;
  const absl::StatusOr<std::shared_ptr<Folder>> folder = Folder::Open(path);
  const absl::Status head = folder.ok() ? ReadHead(**folder).status() : folder.status();
  return ShowsIndex(head);
}

bool IsReadableByAll(const Path& path) {
  std::error_code error;
  const Path database = std::filesystem::canonical(path, error) / kDatabaseName;
  const auto allows = [](const Path& gate, mode_t right) {
    FileStatus status{};
    return stat(gate.c_str(), &status) == 0 && (status.st_mode & right) != 0;
  };
  for (Path folder = database; folder.has_relative_path(); folder = folder.parent_path()) {
    if (!allows(folder, S_IXOTH)) return false;
  }
  return !error && allows(path / kHeadName, S_IROTH) && allows(database / "CURRENT", S_IROTH);
}

absl::StatusOr<Access> AccessOf(const Folder& folder, std::string_view mark,
                                std::string_view subfolder) {
  const auto status_or = [&](std::string_view name, const FileStatus& otherwise) {
    absl::StatusOr<FileStatus> status = folder.Stat(name);
    return absl::IsNotFound(status.status()) ? otherwise : status;
  };
  ASSIGN_OR_RETURN(const FileStatus root, folder.Stat(""));
  ASSIGN_OR_RETURN(const FileStatus for_folders, status_or(subfolder, root));
  ASSIGN_OR_RETURN(const FileStatus for_files, status_or(mark, for_folders));
  return Access::Like(for_files, for_folders);
}

absl::Status RefuseInsideIndex(const Path& path) {
  std::error_code error;
  for (Path inner =
           std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
       inner.has_relative_path(); inner = inner.parent_path()) {
    if (inner.has_filename() && IsIndex(inner.parent_path())) {
      return absl::FailedPreconditionError(absl::StrFormat(
          "%s is inside an index, which manages its own files. Name a place outside it",
          path.string()));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckFormat(uint32_t format, const Path& path) {
  if (format >= proto::FORMAT_FIRST && format <= proto::FORMAT_CURRENT) return absl::OkStatus();
  return absl::UnimplementedError(absl::StrFormat(
      "%s has format version %d, and this docsim reads up to version %d. Upgrade docsim",
      path.string(), format, proto::FORMAT_CURRENT));
}

bool IsDesktopLitter(std::string_view name) {
  return name == ".DS_Store" || name == "Thumbs.db" || name == "lost+found";
}

}  // namespace docsim::storage
