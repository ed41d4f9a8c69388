#include "system/rights.h"

#include <endian.h>
#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <vector>

namespace docsim {
namespace {

constexpr char kAclName[] = "system.posix_acl_access";

}  // namespace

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

bool ProcessIsInGroup(gid_t group) { return getegid() == group || group_member(group) != 0; }

}  // namespace docsim
