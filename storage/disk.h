#ifndef DOCSIM_STORAGE_DISK_H_
#define DOCSIM_STORAGE_DISK_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace google::protobuf {
class MessageLite;
}

namespace docsim::storage {

using ProtoMessage = google::protobuf::MessageLite;
using Path = std::filesystem::path;

// The system calls on the files of an index or of its backups.
enum class Call {
  kOpen,
  kRead,
  kList,
  kStat,
  kCreate,
  kOpenToWrite,
  kAppend,
  kSync,
  kSyncFolder,
  kMakeFolder,
  kRename,
  kExchange,
  kLink,
  kRemove,
};

// Returns -1 and sets errno if it fails.
using SystemCall = absl::FunctionRef<int64_t()>;

// Stands between docsim and each of those calls: the one seam for injecting faults.
class Probe {
 public:
  virtual ~Probe() = default;

  // Of a call with two paths, `path` is the new one.
  virtual int64_t Run(Call call, const Path& path, SystemCall run) = 0;
};

// Where an index or a folder of backups is, or is to be.
struct Place {
  // NOLINTNEXTLINE(google-explicit-constructor): a path is all that a place needs.
  Place(const Path& path, std::shared_ptr<Probe> probe = nullptr);

  Path path;  // absolute, so that it does not move with the working directory
  std::shared_ptr<Probe> probe;
};

// Makes the calls of one open folder and its files. Safe to share between threads.
class Disk {
 public:
  explicit Disk(std::shared_ptr<Probe> probe) : probe_(std::move(probe)) {}

  // NotFound if the path is missing, AlreadyExists if it is in the way, and otherwise Internal.
  absl::StatusOr<int64_t> Run(Call call, const Path& path, SystemCall run);

  // The first failure to read something that is there, or OK. RocksDB reports some as corruption.
  absl::Status read_failure() const;

 private:
  const std::shared_ptr<Probe> probe_;
  mutable std::mutex mutex_;
  absl::Status read_failure_;
};

// Never 0.
uint64_t RandomId();

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_DISK_H_
