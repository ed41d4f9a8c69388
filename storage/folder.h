#ifndef DOCSIM_STORAGE_FOLDER_H_
#define DOCSIM_STORAGE_FOLDER_H_

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "storage/access.h"
#include "storage/disk.h"
#include "storage/file.h"

namespace docsim::storage {

// A folder that is held open, as is each subfolder from its first use. Every call starts from those
// descriptors and no change follows a link, so nothing outside is ever written, whatever is moved,
// linked or deleted meanwhile. Safe to share between threads.
//
// A `name` is relative, such as "db/CURRENT"; the empty one is the folder itself. Errors are those
// of Disk::Run.
class Folder {
 public:
  // FailedPrecondition if the place is a file.
  static absl::StatusOr<std::shared_ptr<Folder>> Open(const Place& place);

  // The same, but first makes a missing folder and its parents, durably.
  static absl::StatusOr<std::shared_ptr<Folder>> Make(const Place& place, const Access& access);

  const Path& path() const { return self_->path(); }
  bool is_new() const { return is_new_; }  // whether Make made it

  // Aborted unless the path still leads to this folder, and each held subfolder has its name.
  absl::Status CheckPlace() const;

  // What `status`, the outcome of work in this folder, really was. Where files seemed damaged or
  // missing, the folder may have gone or a read may have failed.
  absl::Status Explain(const absl::Status& status) const;
  absl::Status read_failure() const { return disk_->read_failure(); }

  // Subfolders may have been replaced while a lock was awaited.
  void ForgetSubfolders();

  absl::StatusOr<File> OpenToRead(std::string_view name) const;
  absl::StatusOr<FileStatus> Stat(std::string_view name) const;  // follows a link
  absl::StatusOr<std::vector<std::string>> List(std::string_view name) const;

  // For what is made from here on.
  void set_access(const Access& access) { access_ = access; }
  // Gives that access to a subfolder or file that is there already.
  absl::Status GiveAccess(std::string_view name) const;

  // FailedPrecondition if the subfolder is a link.
  absl::Status RequireChangeable(std::string_view name) const {
    return Descend(name, Use::kChange).status();
  }
  // Replaces a file of this name, without writing to it: it may have other names.
  absl::StatusOr<File> Create(std::string_view name) const;
  // Makes the file if it is missing.
  absl::StatusOr<File> OpenToWrite(std::string_view name, int flags = 0) const;
  absl::Status MakeFolder(std::string_view name) const;  // OK if it is there
  absl::Status SyncFolder(std::string_view name) const;
  absl::Status Link(std::string_view from, std::string_view to) const;
  absl::Status Rename(std::string_view from, std::string_view to) const;
  absl::Status Exchange(std::string_view from, std::string_view to) const;
  absl::Status RemoveFile(std::string_view name) const;
  absl::Status RemoveFolder(std::string_view name) const;  // AlreadyExists unless it is empty

  // Removes the folder itself, if it is empty and still in its place.
  void RemoveSelf() const;

 private:
  enum class Use { kRead, kChange };

  struct Subfolder {
    std::shared_ptr<const File> file;
    bool is_link = false;
  };

  // A name's last part, and the folder that holds it.
  struct Entry {
    std::shared_ptr<const File> parent;
    std::string name;

    int at() const { return parent->descriptor(); }
    Path path() const { return parent->path() / name; }
  };

  Folder(std::shared_ptr<Disk> disk, File self);

  absl::StatusOr<Subfolder> OpenSubfolder(const File& parent, const std::string& name) const;
  absl::StatusOr<std::shared_ptr<const File>> Descend(std::string_view name, Use use) const;
  absl::StatusOr<Entry> Find(std::string_view name, Use use) const;
  absl::StatusOr<File> OpenFile(Call call, const Entry& entry, int flags) const;
  absl::Status Move(Call call, std::string_view from, std::string_view to,
                    absl::FunctionRef<int(const Entry&, const Entry&)> move) const;
  absl::Status Unlink(std::string_view name, int flags) const;
  void Forget(const Entry& entry) const;

  const std::shared_ptr<Disk> disk_;
  const std::shared_ptr<const File> self_;
  bool is_new_ = false;
  Access access_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Subfolder> subfolders_;
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_FOLDER_H_
