#include "storage/access.h"

#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <vector>

namespace docsim::storage {
namespace {

constexpr mode_t kFileBits = 0666;
constexpr mode_t kFolderBits = S_ISGID | 0777;

constexpr char kAclName[] = "system.posix_acl_access";

// With an access control list, the mode's group bits are only the most that anyone named may do.
mode_t RightsOfGroup(const std::filesystem::path& path, mode_t mode) {
  std::vector<char> list(XATTR_SIZE_MAX);
  const ssize_t size = getxattr(path.c_str(), kAclName, list.data(), list.size());
  mode_t rights = mode >> 3 & S_IRWXO;
  posix_acl_xattr_entry entry{};
  for (ssize_t at = sizeof(posix_acl_xattr_header); at < size; at += sizeof entry) {
    std::memcpy(&entry, &list[at], sizeof entry);
    if (le16toh(entry.e_tag) == ACL_GROUP_OBJ) rights &= le16toh(entry.e_perm);
  }
  return rights;
}

// The owner of an index need not be in the group that shares it. This gives that user the group's
// rights, by an access control list, unless there is one already.
void LetInAsGroup(int descriptor, uid_t user, mode_t mode) {
  if (fgetxattr(descriptor, kAclName, nullptr, 0) >= 0) return;
  const auto entry = [&](uint16_t tag, int shift, uint32_t id = ACL_UNDEFINED_ID) {
    return posix_acl_xattr_entry{htole16(tag), htole16(mode >> shift & S_IRWXO), htole32(id)};
  };
  const struct {
    posix_acl_xattr_header header;
    std::array<posix_acl_xattr_entry, 5> entries;
  } list = {{htole32(POSIX_ACL_XATTR_VERSION)},
            {entry(ACL_USER_OBJ, 6), entry(ACL_USER, 3, user), entry(ACL_GROUP_OBJ, 3),
             entry(ACL_MASK, 3), entry(ACL_OTHER, 0)}};
  fsetxattr(descriptor, kAclName, &list, sizeof list, 0);
}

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
  const bool costs_group = (now.st_mode & S_ISGID) != 0 && geteuid() != 0 &&
                           getegid() != now.st_gid && group_member(now.st_gid) == 0;
  if (mode != now.st_mode && !costs_group) fchmod(descriptor, mode & ~S_IFMT);
  if (owner_ != kOwnOwner && now.st_uid != owner_ && fchown(descriptor, owner_, kOwnGroup) != 0 &&
      owner_ != 0 && (mode >> 3 & ~mode & S_IRWXO) != 0) {
    LetInAsGroup(descriptor, owner_, mode);
  }
}

}  // namespace docsim::storage
