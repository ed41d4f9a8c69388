#include "storage/writer_files.h"

#include "docsim/status_macros.h"
#include "storage/rocks.h"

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

}  // namespace

absl::Status WriterFiles::HoldEnds(const TableFile& table) {
  std::unique_ptr<FSRandomAccessFile> file;
  RETURN_IF_ERROR(FromRocks(target()->NewRandomAccessFile(table.path, {}, &file, nullptr)));
  auto held = std::make_unique<PartlyHeld>(std::move(file));
  RETURN_IF_ERROR(held->Hold(0, table.head_end));
  RETURN_IF_ERROR(held->Hold(table.tail_start, table.size));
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
  // RocksDB goes on without it, unless fail_if_options_file_error is set.
  if (Path(path).filename().native().starts_with("OPTIONS-")) return IOStatus::NotSupported();
  if (!path.ends_with(".log")) return target()->NewWritableFile(path, options, file, debug);
  *file = std::make_unique<Sink>();
  return IOStatus::OK();
}

}  // namespace docsim::storage
