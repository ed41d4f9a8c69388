#ifndef DOCSIM_STORAGE_ACCESS_H_
#define DOCSIM_STORAGE_ACCESS_H_

#include <sys/types.h>

#include <filesystem>

#include "proto/index.pb.h"
#include "storage/file.h"

namespace docsim::storage {

// The owner, group and modes of new files and folders. By default they are the process's.
class Access {
 public:
  // Those of an existing file and folder, whatever the umask.
  static Access Like(const FileStatus& file, const FileStatus& folder);

  static Access Of(const proto::Access& stored);
  proto::Access Stored() const;

  // For the first files of `folder`: its owner, and its group's rights if it is setgid.
  static Access Within(const FileStatus& folder);

  // Takes rights from whoever cannot enter (a folder) or read (a file) `path`, whose status is
  // `gate`.
  void ShutOutAs(const std::filesystem::path& path, const FileStatus& gate);

  // Takes away the rights that `other` does not give.
  void LimitTo(const Access& other);

  uid_t owner() const { return owner_; }
  void set_owner(uid_t owner) { owner_ = owner; }

  // The mode for open or mkdir. It lets nobody else into a file before Give.
  mode_t FirstMode(bool folder) const;

  // Does as much as the process and the file system allow: only root can give a file away. A group
  // that cannot be set passes no right on to the one that stays.
  void Give(int descriptor) const;

 private:
  static constexpr auto kOwnOwner = static_cast<uid_t>(-1);
  static constexpr auto kOwnGroup = static_cast<gid_t>(-1);

  uid_t owner_ = kOwnOwner;
  gid_t group_ = kOwnGroup;
  mode_t file_mode_ = 0666;
  mode_t folder_mode_ = 0777;
  mode_t exact_ = 0;  // the bits that the umask does not decide
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_ACCESS_H_
