#include "storage/writer_files.h"

#include "docsim/status_macros.h"
#include "storage/rocks.h"
#include "storage/rocks_versions.h"

namespace docsim::storage {
namespace {

using rocksdb::FSRandomAccessFile;
using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;
using rocksdb::Slice;

class Sink : public rocksdb::FSWritableFile {
 public:
  using FSWritableFile::Append;
  IOStatus Append(const Slice&, const IOOptions&, IODebugContext*) override { return {}; }
  IOStatus Close(const IOOptions&, IODebugContext*) override { return {}; }
  IOStatus Flush(const IOOptions&, IODebugContext*) override { return {}; }
  IOStatus Sync(const IOOptions&, IODebugContext*) override { return {}; }
  uint64_t GetFileSize(const IOOptions&, IODebugContext*) override { return 0; }
};

class Watched : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  Watched(std::unique_ptr<rocksdb::FSWritableFile> file, std::atomic<bool>& failed)
      : FSWritableFileOwnerWrapper(std::move(file)), failed_(failed) {}

  using FSWritableFileOwnerWrapper::Append;
  IOStatus Append(const Slice& data, const IOOptions& options, IODebugContext* debug) override {
    return Note(target()->Append(data, options, debug));
  }
  IOStatus Sync(const IOOptions& options, IODebugContext* debug) override {
    return Note(target()->Sync(options, debug));
  }

 private:
  IOStatus Note(IOStatus status) {
    if (!status.ok()) failed_ = true;
    return status;
  }

  std::atomic<bool>& failed_;
};

class PartlyHeld : public rocksdb::FSRandomAccessFileOwnerWrapper {
 public:
  using FSRandomAccessFileOwnerWrapper::FSRandomAccessFileOwnerWrapper;

  absl::Status Hold(uint64_t start, uint64_t end) {
    if (start == end) return absl::OkStatus();
    std::string bytes(end - start, '\0');
    Slice read;
    RETURN_IF_ERROR(
        FromRocks(target()->Read(start, bytes.size(), {}, &read, bytes.data(), nullptr)));
    parts_.emplace_back(start, read.ToString());
    return absl::OkStatus();
  }

  IOStatus Read(uint64_t offset, size_t n, const IOOptions& options, Slice* result, char* scratch,
                IODebugContext* debug) const override {
    for (const auto& [start, bytes] : parts_) {
      if (offset < start || offset + n > start + bytes.size()) continue;
      *result = Slice(scratch, bytes.copy(scratch, n, offset - start));
      return IOStatus::OK();
    }
    return target()->Read(offset, n, options, result, scratch, debug);
  }

 private:
  std::vector<std::pair<uint64_t, std::string>> parts_;
};

bool IsOptionsFile(const std::string& path) {
  return Path(path).filename().native().starts_with("OPTIONS-");
}

}  // namespace

WriterFiles::WriterFiles(const std::shared_ptr<rocksdb::FileSystem>& files)
    : FileSystemWrapper(files),
      memory_(kMayLackOptionsFile ? nullptr : rocksdb::NewMemEnv(rocksdb::Env::Default())) {}

rocksdb::FileSystem& WriterFiles::HomeOf(const std::string& path) const {
  return memory_ != nullptr && IsOptionsFile(path) ? *memory_->GetFileSystem() : *target();
}

absl::Status WriterFiles::HoldEnds(const TableFile& table) {
  std::unique_ptr<FSRandomAccessFile> file;
  RETURN_IF_ERROR(FromRocks(target()->NewRandomAccessFile(table.path, {}, &file, nullptr)));
  auto held = std::make_unique<PartlyHeld>(std::move(file));
  RETURN_IF_ERROR(held->Hold(0, table.first_block_end));
  RETURN_IF_ERROR(held->Hold(table.last_block_start, table.size));
  const std::lock_guard lock(mutex_);
  held_[table.path] = std::move(held);
  return absl::OkStatus();
}

IOStatus WriterFiles::NewRandomAccessFile(const std::string& path,
                                          const rocksdb::FileOptions& options,
                                          std::unique_ptr<FSRandomAccessFile>* file,
                                          IODebugContext* debug) {
  const std::lock_guard lock(mutex_);
  auto held = held_.extract(path);
  if (!held) return target()->NewRandomAccessFile(path, options, file, debug);
  *file = std::move(held.mapped());
  return IOStatus::OK();
}

IOStatus WriterFiles::NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                                      std::unique_ptr<rocksdb::FSWritableFile>* file,
                                      IODebugContext* debug) {
  const std::string name = Path(path).filename();
  if (kMayLackOptionsFile && IsOptionsFile(path)) return IOStatus::NotSupported();
  if (name.ends_with(".log")) {
    *file = std::make_unique<Sink>();
    return IOStatus::OK();
  }
  IOStatus status = HomeOf(path).NewWritableFile(path, options, file, debug);
  if (status.ok() && name.starts_with("MANIFEST-")) {
    *file = std::make_unique<Watched>(std::move(*file), manifest_failed_);
  }
  return status;
}

// A write that failed may be in the MANIFEST all the same, and ingestion would delete its table.
IOStatus WriterFiles::DeleteFile(const std::string& path, const IOOptions& options,
                                 IODebugContext* debug) {
  if (manifest_failed_) return IOStatus::IOError("left for the next writer", path);
  return HomeOf(path).DeleteFile(path, options, debug);
}

}  // namespace docsim::storage
