#ifndef DOCSIM_STORAGE_DISK_H_
#define DOCSIM_STORAGE_DISK_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace google::protobuf {
class MessageLite;
}
namespace rocksdb {
class FileSystem;
}

namespace docsim::storage {

using Message = google::protobuf::MessageLite;
using Path = std::filesystem::path;

// The file system that an index and its backups live on: the one seam for injecting faults.
class Disk {
 public:
  Disk();
  explicit Disk(std::shared_ptr<rocksdb::FileSystem> files) : files_(std::move(files)) {}

  // The names in `folder`. NotFound if it is missing; FailedPrecondition if it is a file.
  absl::StatusOr<std::vector<std::string>> List(const Path& folder) const;

  // Makes `folder` and its missing parents, durably.
  absl::Status MakeFolder(const Path& folder) const;
  absl::Status SyncFolder(const Path& folder) const;
  absl::Status RemoveTree(const Path& path) const;

  // Moves the folder `from` to `to` in one step, durably. What was at `to` ends up at `from`.
  absl::Status SwapIn(const Path& from, const Path& to) const;

  // NotFound if the file is missing; DataLoss if it fails its checksum.
  absl::Status ReadRecord(const Path& file, Message& message) const;
  // Replaces the file in one step, durably, by way of `file` + kDraftSuffix.
  absl::Status WriteRecord(const Path& file, const Message& message) const;
  static constexpr std::string_view kDraftSuffix = ".new";

  const std::shared_ptr<rocksdb::FileSystem>& files() const { return files_; }

 private:
  std::shared_ptr<rocksdb::FileSystem> files_;
};

// DataLoss, with the remedy.
absl::Status Damaged(std::string_view what);

// Never 0.
uint64_t RandomId();

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_DISK_H_
