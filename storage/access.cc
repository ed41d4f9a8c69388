#include "storage/access.h"

#include <unistd.h>

#include "system/rights.h"

namespace docsim::storage {
namespace {

constexpr mode_t kFileBits = 0666;
constexpr mode_t kFolderBits = S_ISGID | 0777;

}  // namespace

Access Access::Like(const FileStatus& file, const FileStatus& folder) {
  Access access;
  access.owner_ = folder.st_uid;  // a file changes hands with each writer
  access.group_ = file.st_gid;
  // The model may be a read-only copy, and a writer must be able to go on with what it makes.
  access.file_mode_ = (file.st_mode | S_IRWXU) & kFileBits;
  access.folder_mode_ = (folder.st_mode | S_IRWXU) & kFolderBits;
  access.exact_ = kFolderBits;
  return access;
}

Access Access::Of(const proto::Access& stored) {
  FileStatus file{};
  file.st_uid = stored.owner();
  file.st_gid = stored.group();
  FileStatus folder = file;
  file.st_mode = stored.file_mode();
  folder.st_mode = stored.folder_mode();
  return Like(file, folder);
}

proto::Access Access::Stored() const {
  proto::Access stored;
  stored.set_owner(owner_);
  stored.set_group(group_);
  stored.set_file_mode(file_mode_);
  stored.set_folder_mode(folder_mode_);
  return stored;
}

Access Access::Within(const FileStatus& folder) {
  Access access;
  const bool shared = (folder.st_mode & S_ISGID) != 0;
  access.owner_ = folder.st_uid;
  if (shared || folder.st_uid != geteuid()) access.group_ = folder.st_gid;
  if (shared) {
    access.folder_mode_ &= folder.st_mode | ~S_IRWXG;
    access.file_mode_ &= access.folder_mode_;
    access.exact_ = S_IRWXG;
  }
  return access;
}

void Access::ShutOutAs(const std::filesystem::path& path, const FileStatus& gate) {
  const mode_t needed = S_ISDIR(gate.st_mode) ? S_IXOTH : S_IROTH;
  const bool others = (gate.st_mode & needed) != 0;
  const bool group =
      gate.st_gid == group_ ? (RightsOfGroup(path, gate.st_mode) & needed) != 0 : others;
  const mode_t kept = ~((others ? 0 : S_IRWXO) | (group ? 0 : S_IRWXG));
  file_mode_ &= kept;
  folder_mode_ &= kept;
}

void Access::LimitTo(const Access& other) {
  file_mode_ &= other.file_mode_;
  folder_mode_ &= other.folder_mode_ | S_ISGID;
}

mode_t Access::FirstMode(bool folder) const {
  return folder ? folder_mode_ : file_mode_ & (~exact_ | S_IRWXU);
}

void Access::Give(int descriptor) const {
  FileStatus now{};
  if (fstat(descriptor, &now) != 0) return;
  const bool has_group =
      group_ == kOwnGroup || now.st_gid == group_ || fchown(descriptor, kOwnOwner, group_) == 0;
  mode_t wanted = S_ISDIR(now.st_mode) ? folder_mode_ : file_mode_;
  if (!has_group) wanted &= ~S_IRWXG | (wanted & S_IRWXO) << 3;
  const mode_t mode = (now.st_mode & ~exact_) | (wanted & exact_);
  // An outsider's chmod takes setgid from a folder, and with it the group from all new files.
  const bool costs_group =
      (now.st_mode & S_ISGID) != 0 && geteuid() != 0 && !ProcessIsInGroup(now.st_gid);
  if (mode != now.st_mode && !costs_group) fchmod(descriptor, mode & ~S_IFMT);
  if (owner_ != kOwnOwner && now.st_uid != owner_ && fchown(descriptor, owner_, kOwnGroup) != 0 &&
      owner_ != 0 && (mode >> 3 & ~mode & S_IRWXO) != 0) {
    LetInAsGroup(descriptor, owner_,
                 mode);  // the owner need not be in the group that shares the index
  }
}

}  // namespace docsim::storage
