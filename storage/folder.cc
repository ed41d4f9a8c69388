#include "storage/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "docsim/status_macros.h"
#include "system/files.h"

namespace docsim::storage {
namespace {

constexpr int kFolderFlags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

Path WithoutEndSlash(const Path& path) { return path.has_filename() ? path : path.parent_path(); }

// Whether `name`, from the folder `at`, leads to the open `file`.
bool LeadsTo(int at, const char* name, const File& file) {
  FileStatus named{};
  FileStatus held{};
  return fstatat(at, name, &named, 0) == 0 && fstat(file.descriptor(), &held) == 0 &&
         IsSameFile(named, held);
}

int ReadNames(int folder, std::vector<std::string>& names) {
  // A descriptor of its own, because a listing moves its position.
  const int descriptor = openat(folder, ".", kFolderFlags);
  if (descriptor < 0) return -1;
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(fdopendir(descriptor), closedir);
  if (!listing) {
    close(descriptor);
    throw std::bad_alloc();
  }
  names.clear();
  for (const dirent* entry; errno = 0, (entry = readdir(listing.get())) != nullptr;) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  return errno == 0 ? 0 : -1;
}

}  // namespace

Folder::Folder(std::shared_ptr<Disk> disk, File self)
    : disk_(std::move(disk)), self_(std::make_shared<const File>(std::move(self))) {}

absl::StatusOr<std::shared_ptr<Folder>> Folder::Open(const Place& place) {
  if (place.path.empty()) return absl::FailedPreconditionError("the path of a folder is empty");
  auto disk = std::make_shared<Disk>(place.probe);
  bool is_file = false;
  absl::StatusOr<File> self = File::Open(disk, Call::kOpen, place.path, [&] {
    const int descriptor = open(place.path.c_str(), kFolderFlags);
    is_file = descriptor < 0 && errno == ENOTDIR;
    return descriptor;
  });
  if (is_file) return absl::FailedPreconditionError(place.path.string() + " is not a folder");
  RETURN_IF_ERROR(self.status());
  return std::shared_ptr<Folder>(new Folder(std::move(disk), *std::move(self)));
}

absl::StatusOr<std::shared_ptr<Folder>> Folder::Make(const Place& place, const Access& access) {
  absl::StatusOr<std::shared_ptr<Folder>> folder = Open(place);
  if (!absl::IsNotFound(folder.status())) return folder;
  const Path path = WithoutEndSlash(place.path);
  ASSIGN_OR_RETURN(const auto parent, Make({path.parent_path(), place.probe}, Access()));
  parent->set_access(access);
  RETURN_IF_ERROR(parent->MakeFolder(path.filename().native()));
  RETURN_IF_ERROR(parent->SyncFolder(""));
  folder = Open(place);
  if (folder.ok()) (*folder)->is_new_ = true;
  // Another process made it too, failed, and took it away.
  if (std::error_code error; absl::IsNotFound(folder.status()) && !is_symlink(path, error)) {
    return Make(place, access);
  }
  return folder;
}

absl::Status Folder::CheckPlace() const {
  bool stands = LeadsTo(AT_FDCWD, path().c_str(), *self_);
  const std::lock_guard lock(mutex_);
  for (const auto& [name, subfolder] : subfolders_) {
    stands = stands && LeadsTo(self_->descriptor(), name.c_str(), *subfolder.file);
  }
  if (stands) return absl::OkStatus();
  return absl::AbortedError(absl::StrFormat(
      "%s was moved, replaced or deleted meanwhile. Whatever is there now was not touched",
      path().string()));
}

absl::Status Folder::Explain(const absl::Status& status) const {
  if (!absl::IsDataLoss(status) && !absl::IsInternal(status) && !absl::IsNotFound(status))
    return status;
  RETURN_IF_ERROR(CheckPlace());
  if (absl::IsDataLoss(status)) RETURN_IF_ERROR(read_failure());
  return status;
}

void Folder::ForgetSubfolders() {
  const std::lock_guard lock(mutex_);
  subfolders_.clear();
}

void Folder::Forget(const Entry& entry) const {
  const std::lock_guard lock(mutex_);
  if (entry.parent == self_) subfolders_.erase(entry.name);
}

absl::StatusOr<Folder::Subfolder> Folder::OpenSubfolder(const File& parent,
                                                        const std::string& name) const {
  bool is_link = false;
  ASSIGN_OR_RETURN(File file, File::Open(disk_, Call::kOpen, parent.path() / name, [&] {
                     const int at = parent.descriptor();
                     const int descriptor = openat(at, name.c_str(), kFolderFlags | O_NOFOLLOW);
                     is_link = descriptor < 0 && (errno == ENOTDIR || errno == ELOOP);
                     return is_link ? openat(at, name.c_str(), kFolderFlags) : descriptor;
                   }));
  return Subfolder{std::make_shared<const File>(std::move(file)), is_link};
}

absl::StatusOr<std::shared_ptr<const File>> Folder::Descend(std::string_view name, Use use) const {
  std::shared_ptr<const File> folder = self_;
  const std::vector<std::string> parts = absl::StrSplit(std::string(name), '/', absl::SkipEmpty());
  for (const std::string& part : parts) {
    if (part == ".") continue;
    Subfolder next;
    if (folder == self_) {
      const std::lock_guard lock(mutex_);
      if (!subfolders_.contains(part)) {
        ASSIGN_OR_RETURN(subfolders_[part], OpenSubfolder(*folder, part));
      }
      next = subfolders_[part];
    } else {
      ASSIGN_OR_RETURN(next, OpenSubfolder(*folder, part));
    }
    if (next.is_link && use == Use::kChange) {
      return absl::FailedPreconditionError(absl::StrFormat(
          "%s is a link, and docsim writes through none. Put the folder itself there",
          next.file->path().string()));
    }
    folder = std::move(next.file);
  }
  return folder;
}

absl::StatusOr<Folder::Entry> Folder::Find(std::string_view name, Use use) const {
  while (name.ends_with('/')) name.remove_suffix(1);
  const size_t last = name.rfind('/') + 1;
  ASSIGN_OR_RETURN(auto parent, Descend(name.substr(0, last), use));
  return Entry{std::move(parent), std::string(name.empty() ? "." : name.substr(last))};
}

absl::StatusOr<File> Folder::OpenFile(Call call, const Entry& entry, int flags) const {
  return File::Open(disk_, call, entry.path(), [&] {
    // Without O_NONBLOCK, a stranger's named pipe would be waited for.
    return openat(entry.at(), entry.name.c_str(), flags | O_CLOEXEC | O_NONBLOCK,
                  access_.FirstMode(/*folder=*/false));
  });
}

absl::StatusOr<File> Folder::OpenToRead(std::string_view name) const {
  ASSIGN_OR_RETURN(const Entry entry, Find(name, Use::kRead));
  return OpenFile(Call::kOpen, entry, O_RDONLY);
}

absl::StatusOr<FileStatus> Folder::Stat(std::string_view name) const {
  ASSIGN_OR_RETURN(const Entry entry, Find(name, Use::kRead));
  FileStatus status{};
  const auto look = [&] { return fstatat(entry.at(), entry.name.c_str(), &status, 0); };
  RETURN_IF_ERROR(disk_->Run(Call::kStat, entry.path(), look).status());
  return status;
}

absl::StatusOr<std::vector<std::string>> Folder::List(std::string_view name) const {
  ASSIGN_OR_RETURN(const auto folder, Descend(name, Use::kRead));
  std::vector<std::string> names;
  const auto list = [&] { return ReadNames(folder->descriptor(), names); };
  RETURN_IF_ERROR(disk_->Run(Call::kList, folder->path(), list).status());
  return names;
}

absl::Status Folder::GiveAccess(std::string_view name) const {
  ASSIGN_OR_RETURN(const Entry entry, Find(name, Use::kChange));
  ASSIGN_OR_RETURN(const File file, OpenFile(Call::kOpen, entry, O_RDONLY | O_NOFOLLOW));
  access_.Give(file.descriptor());
  return absl::OkStatus();
}

absl::StatusOr<File> Folder::Create(std::string_view name) const {
  ASSIGN_OR_RETURN(const Entry entry, Find(name, Use::kChange));
  const auto create = [&] { return OpenFile(Call::kCreate, entry, O_WRONLY | O_CREAT | O_EXCL); };
  if (absl::StatusOr<File> file = create(); !absl::IsAlreadyExists(file.status())) {
    if (file.ok()) access_.Give(file->descriptor());
    return file;
  }
  RETURN_IF_ERROR(RemoveFile(name));
  return Create(name);
}

absl::StatusOr<File> Folder::OpenToWrite(std::string_view name, int flags) const {
  ASSIGN_OR_RETURN(const Entry entry, Find(name, Use::kChange));
  absl::StatusOr<File> file = OpenFile(Call::kOpenToWrite, entry, O_WRONLY | O_NOFOLLOW | flags);
  if (absl::IsNotFound(file.status())) return Create(name);
  return file;
}

absl::Status Folder::MakeFolder(std::string_view name) const {
  ASSIGN_OR_RETURN(const Entry entry, Find(name, Use::kChange));
  const auto make = [&] {
    return mkdirat(entry.at(), entry.name.c_str(), access_.FirstMode(/*folder=*/true));
  };
  const absl::Status made = disk_->Run(Call::kMakeFolder, entry.path(), make).status();
  if (absl::IsAlreadyExists(made)) return absl::OkStatus();
  RETURN_IF_ERROR(made);
  ASSIGN_OR_RETURN(const auto folder, Descend(name, Use::kChange));
  access_.Give(folder->descriptor());
  return absl::OkStatus();
}

absl::Status Folder::SyncFolder(std::string_view name) const {
  ASSIGN_OR_RETURN(const auto folder, Descend(name, Use::kRead));
  const auto sync = [&] { return fsync(folder->descriptor()); };
  return disk_->Run(Call::kSyncFolder, folder->path(), sync).status();
}

absl::Status Folder::Move(Call call, std::string_view from, std::string_view to,
                          absl::FunctionRef<int(const Entry&, const Entry&)> move) const {
  ASSIGN_OR_RETURN(const Entry source, Find(from, Use::kChange));
  ASSIGN_OR_RETURN(const Entry target, Find(to, Use::kChange));
  RETURN_IF_ERROR(disk_->Run(call, target.path(), [&] { return move(source, target); }).status());
  Forget(source);
  Forget(target);
  return absl::OkStatus();
}

absl::Status Folder::Link(std::string_view from, std::string_view to) const {
  return Move(Call::kLink, from, to, [](const Entry& a, const Entry& b) {
    return linkat(a.at(), a.name.c_str(), b.at(), b.name.c_str(), 0);
  });
}

absl::Status Folder::Rename(std::string_view from, std::string_view to) const {
  return Move(Call::kRename, from, to, [](const Entry& a, const Entry& b) {
    return renameat(a.at(), a.name.c_str(), b.at(), b.name.c_str());
  });
}

absl::Status Folder::Exchange(std::string_view from, std::string_view to) const {
  bool can = true;
  absl::Status status = Move(Call::kExchange, from, to, [&](const Entry& a, const Entry& b) {
    const int result = ExchangeNames(a.at(), a.name.c_str(), b.at(), b.name.c_str());
    can = result == 0 || errno != EINVAL;
    return result;
  });
  if (can) return status;
  return absl::InternalError("this file system cannot swap two folders. Restore to a new folder");
}

absl::Status Folder::Unlink(std::string_view name, int flags) const {
  ASSIGN_OR_RETURN(const Entry entry, Find(name, Use::kChange));
  const auto remove = [&] { return unlinkat(entry.at(), entry.name.c_str(), flags); };
  RETURN_IF_ERROR(disk_->Run(Call::kRemove, entry.path(), remove).status());
  Forget(entry);
  return absl::OkStatus();
}

absl::Status Folder::RemoveFile(std::string_view name) const { return Unlink(name, 0); }
absl::Status Folder::RemoveFolder(std::string_view name) const {
  return Unlink(name, AT_REMOVEDIR);
}

void Folder::RemoveSelf() const {
  if (CheckPlace().ok()) rmdir(path().c_str());
}

}  // namespace docsim::storage
