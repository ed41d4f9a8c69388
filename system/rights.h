#ifndef DOCSIM_SYSTEM_RIGHTS_H_
#define DOCSIM_SYSTEM_RIGHTS_H_

#include <sys/types.h>

#include <filesystem>

namespace docsim {

// What the group of `path` may do, as the three low bits. With an access control list, the group
// bits of its `mode` are only the most that anyone named may do.
mode_t RightsOfGroup(const std::filesystem::path& path, mode_t mode);

// Gives `user` the group's rights, by an access control list, unless there is one already.
void LetInAsGroup(int descriptor, uid_t user, mode_t mode);

bool ProcessIsInGroup(gid_t group);

}  // namespace docsim

#endif  // DOCSIM_SYSTEM_RIGHTS_H_
