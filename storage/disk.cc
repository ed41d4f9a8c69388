#include "storage/disk.h"

#include <fcntl.h>
#include <rocksdb/file_system.h>
#include <xxhash.h>

#include <cerrno>
#include <cstdio>
#include <random>

#include "absl/strings/str_format.h"
#include "docsim/status_macros.h"
#include "proto/index.pb.h"
#include "storage/rocks.h"

namespace docsim::storage {
namespace {

absl::Status SystemError(std::string_view action, const Path& path, std::error_code error) {
  return absl::InternalError(
      absl::StrFormat("cannot %s %s: %s", action, path.string(), error.message()));
}

Path Parent(const Path& path) {
  const Path parent = (path.has_filename() ? path : path.parent_path()).parent_path();
  return parent.empty() ? "." : parent;
}

uint64_t Checksum(const std::string& bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace

Disk::Disk() : files_(rocksdb::FileSystem::Default()) {}

absl::StatusOr<std::vector<std::string>> Disk::List(const Path& folder) const {
  if (folder.empty()) return absl::FailedPreconditionError("the path of a folder is empty");
  std::vector<std::string> names;
  const rocksdb::Status status = files_->GetChildren(folder, {}, &names, nullptr);
  if (status.ok()) return names;
  if (!status.IsNotFound()) return FromRocks(status);
  // RocksDB says NotFound for a file and for a forbidden folder too.
  std::error_code error;
  const std::filesystem::directory_iterator probe(folder, error);
  if (error == std::errc::not_a_directory) {
    return absl::FailedPreconditionError(folder.string() + " is a file, not a folder");
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    return SystemError("read", folder, error);
  }
  return absl::NotFoundError(folder.string() + " does not exist");
}

absl::Status Disk::MakeFolder(const Path& folder) const {
  std::error_code error;
  if (!std::filesystem::exists(Parent(folder), error)) RETURN_IF_ERROR(MakeFolder(Parent(folder)));
  const rocksdb::Status made = files_->CreateDirIfMissing(folder, {}, nullptr);
  if (!made.ok()) return SystemFailure(made);
  return SyncFolder(Parent(folder));
}

absl::Status Disk::SyncFolder(const Path& folder) const {
  std::unique_ptr<rocksdb::FSDirectory> handle;
  RETURN_IF_ERROR(FromRocks(files_->NewDirectory(folder, {}, &handle, nullptr)));
  return FromRocks(handle->Fsync({}, nullptr));
}

absl::Status Disk::RemoveTree(const Path& path) const {
  std::error_code error;
  const auto kind = std::filesystem::symlink_status(path, error).type();
  if (kind == std::filesystem::file_type::not_found) return absl::OkStatus();
  if (kind != std::filesystem::file_type::directory) {
    return FromRocks(files_->DeleteFile(path, {}, nullptr));
  }
  ASSIGN_OR_RETURN(const std::vector<std::string> names, List(path));
  for (const std::string& name : names) RETURN_IF_ERROR(RemoveTree(path / name));
  return FromRocks(files_->DeleteDir(path, {}, nullptr));
}

absl::Status Disk::SwapIn(const Path& from, const Path& to) const {
  RETURN_IF_ERROR(SyncFolder(from));
  std::error_code error;
  const unsigned flags = std::filesystem::exists(to, error) ? RENAME_EXCHANGE : 0;
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), flags) != 0) {
    if (errno != EINVAL) return SystemError("replace", to, {errno, std::generic_category()});
    return absl::InternalError("this file system cannot swap two folders. Restore to a new folder");
  }
  return SyncFolder(Parent(to));
}

absl::Status Disk::ReadRecord(const Path& file, Message& message) const {
  std::string bytes;
  const rocksdb::Status status = rocksdb::ReadFileToString(files_.get(), file, &bytes);
  if (status.IsPathNotFound()) return absl::NotFoundError(file.string() + " does not exist");
  RETURN_IF_ERROR(FromRocks(status));
  proto::Checksummed record;
  if (!record.ParseFromString(bytes) || record.xxh3() != Checksum(record.message()) ||
      !message.ParseFromString(record.message())) {
    return Damaged(file.string() + " fails its checksum");
  }
  return absl::OkStatus();
}

absl::Status Disk::WriteRecord(const Path& file, const Message& message) const {
  proto::Checksummed record;
  record.set_message(message.SerializeAsString());
  record.set_xxh3(Checksum(record.message()));
  const std::string draft = file.string().append(kDraftSuffix);
  RETURN_IF_ERROR(FromRocks(rocksdb::WriteStringToFile(files_.get(), record.SerializeAsString(),
                                                       draft, /*should_sync=*/true)));
  RETURN_IF_ERROR(FromRocks(files_->RenameFile(draft, file, {}, nullptr)));
  return SyncFolder(Parent(file));
}

absl::Status Damaged(std::string_view what) {
  return absl::DataLossError(absl::StrFormat(
      "the index is damaged: %s. Save what `docsim export` can still read, then restore a backup "
      "with `docsim restore DIR INDEX --replace`, or add the documents to a new index",
      what));
}

uint64_t RandomId() {
  std::random_device device;
  return std::uniform_int_distribution<uint64_t>(1)(device);
}

}  // namespace docsim::storage
