#include "storage/file.h"

#include <unistd.h>

#include "docsim/status_macros.h"

namespace docsim::storage {

absl::StatusOr<File> File::Open(std::shared_ptr<Disk> disk, Call call, Path path, SystemCall open) {
  File file(std::move(disk), std::move(path));
  RETURN_IF_ERROR(
      file.disk_->Run(call, file.path_, [&] { return file.descriptor_ = open(); }).status());
  return file;
}

File::File(File&& other) noexcept
    : disk_(std::move(other.disk_)),
      path_(std::move(other.path_)),
      descriptor_(std::exchange(other.descriptor_, -1)) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

absl::StatusOr<size_t> File::Read(uint64_t offset, size_t size, char* out) const {
  size_t done = 0;
  for (int64_t got = -1; done < size && got != 0; done += got) {
    ASSIGN_OR_RETURN(got, disk_->Run(Call::kRead, path_, [&] {
      return pread(descriptor_, out + done, size - done, static_cast<off_t>(offset + done));
    }));
  }
  return done;
}

absl::StatusOr<FileStatus> File::Stat() const {
  FileStatus status{};
  RETURN_IF_ERROR(
      disk_->Run(Call::kStat, path_, [&] { return fstat(descriptor_, &status); }).status());
  return status;
}

absl::Status File::Append(std::string_view bytes) const {
  while (!bytes.empty()) {
    ASSIGN_OR_RETURN(const int64_t written, disk_->Run(Call::kAppend, path_, [&] {
      return write(descriptor_, bytes.data(), bytes.size());
    }));
    bytes.remove_prefix(written);
  }
  return absl::OkStatus();
}

absl::Status File::Sync() const {
  return disk_->Run(Call::kSync, path_, [&] { return fsync(descriptor_); }).status();
}

}  // namespace docsim::storage
