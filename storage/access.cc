#include "storage/access.h"

#include <unistd.h>

#include <tuple>

namespace docsim::storage {
namespace {

constexpr mode_t kFileBits = 0666;
constexpr mode_t kFolderBits = S_ISGID | 0777;

}  // namespace

Access Access::Like(const FileStatus& file, const FileStatus& folder) {
  Access access;
  access.owner_ = file.st_uid;
  access.group_ = file.st_gid;
  // The model may be a read-only copy, and a writer must be able to go on with what it makes.
  access.file_mode_ = (file.st_mode | S_IRWXU) & kFileBits;
  access.folder_mode_ = (folder.st_mode | S_IRWXU) & kFolderBits;
  access.exact_ = kFolderBits;
  return access;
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

void Access::ShutOutAs(const FileStatus& gate) {
  const mode_t needed = S_ISDIR(gate.st_mode) ? S_IXOTH : S_IROTH;
  const bool others = (gate.st_mode & needed) != 0;
  const bool group = gate.st_gid == group_ ? (gate.st_mode & needed << 3) != 0 : others;
  const mode_t kept = ~((others ? 0 : S_IRWXO) | (group ? 0 : S_IRWXG));
  file_mode_ &= kept;
  folder_mode_ &= kept;
}

void Access::LimitTo(const Access& other) {
  file_mode_ &= other.file_mode_;
  folder_mode_ &= other.folder_mode_ | S_ISGID;
}

mode_t Access::FirstMode(bool folder) const {
  return (folder ? folder_mode_ : file_mode_) & (~exact_ | S_IRWXU);
}

void Access::Give(int descriptor) const {
  FileStatus now{};
  if (fstat(descriptor, &now) != 0) return;
  const bool has_group =
      group_ == kOwnGroup || now.st_gid == group_ || fchown(descriptor, kOwnOwner, group_) == 0;
  mode_t wanted = S_ISDIR(now.st_mode) ? folder_mode_ : file_mode_;
  if (!has_group) wanted &= ~S_IRWXG | (wanted & S_IRWXO) << 3;
  const mode_t mode = (now.st_mode & ~exact_) | (wanted & exact_);
  if (mode != now.st_mode) fchmod(descriptor, mode & ~S_IFMT);
  if (owner_ != kOwnOwner && now.st_uid != owner_) {
    std::ignore = fchown(descriptor, owner_, kOwnGroup);
  }
}

}  // namespace docsim::storage
