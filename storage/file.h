#ifndef DOCSIM_STORAGE_FILE_H_
#define DOCSIM_STORAGE_FILE_H_

#include <sys/stat.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "storage/disk.h"

namespace docsim::storage {

using FileStatus = struct stat;

inline bool IsSameFile(const FileStatus& a, const FileStatus& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

// An open file or folder. Errors are those of Disk::Run. Threads may read at once.
class File {
 public:
  // `open` returns a descriptor.
  static absl::StatusOr<File> Open(std::shared_ptr<Disk> disk, Call call, Path path,
                                   SystemCall open);

  File(File&& other) noexcept;
  ~File();

  // Fewer than `size` bytes only at the end of the file.
  absl::StatusOr<size_t> Read(uint64_t offset, size_t size, char* out) const;
  absl::StatusOr<FileStatus> Stat() const;

  absl::Status Append(std::string_view bytes) const;
  absl::Status Sync() const;

  int descriptor() const { return descriptor_; }
  const Path& path() const { return path_; }

 private:
  File(std::shared_ptr<Disk> disk, Path path) : disk_(std::move(disk)), path_(std::move(path)) {}

  std::shared_ptr<Disk> disk_;
  Path path_;  // for messages alone
  int descriptor_ = -1;
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_FILE_H_
