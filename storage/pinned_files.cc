#include "storage/pinned_files.h"

#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "docsim/status_macros.h"
#include "storage/rocks.h"

namespace docsim::storage {
namespace {

using rocksdb::FileOptions;
using rocksdb::FSRandomAccessFile;
using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;
using rocksdb::Slice;

class MemoryFile : public FSRandomAccessFile {
 public:
  explicit MemoryFile(std::string bytes) : bytes_(std::move(bytes)) {}

  IOStatus Read(uint64_t offset, size_t n, const IOOptions&, Slice* result, char* scratch,
                IODebugContext*) const override {
    *result = Slice(scratch, offset < bytes_.size() ? bytes_.copy(scratch, n, offset) : 0);
    return IOStatus::OK();
  }

 private:
  std::string bytes_;
};

class SequentialView : public rocksdb::FSSequentialFile {
 public:
  explicit SequentialView(const FSRandomAccessFile* file) : file_(file) {}

  IOStatus Read(size_t n, const IOOptions& options, Slice* result, char* scratch,
                IODebugContext* debug) override {
    IOStatus status = file_->Read(offset_, n, options, result, scratch, debug);
    offset_ += result->size();
    return status;
  }
  IOStatus Skip(uint64_t n) override {
    offset_ += n;
    return IOStatus::OK();
  }

 private:
  const FSRandomAccessFile* file_;
  uint64_t offset_ = 0;
};

class PinnedFiles : public rocksdb::FileSystemWrapper {
 public:
  using FileSystemWrapper::FileSystemWrapper;

  const char* Name() const override { return "PinnedFiles"; }

  void Add(const std::string& name, std::unique_ptr<FSRandomAccessFile> file, uint64_t size) {
    files_[name] = {std::move(file), size};
  }

  IOStatus NewSequentialFile(const std::string& path, const FileOptions&,
                             std::unique_ptr<rocksdb::FSSequentialFile>* result,
                             IODebugContext*) override {
    return With(path, [&](auto& f) { *result = std::make_unique<SequentialView>(f.file.get()); });
  }
  IOStatus NewRandomAccessFile(const std::string& path, const FileOptions&,
                               std::unique_ptr<FSRandomAccessFile>* result,
                               IODebugContext*) override {
    return With(path, [&](auto& f) {
      *result = std::make_unique<rocksdb::FSRandomAccessFileWrapper>(f.file.get());
    });
  }
  IOStatus GetFileSize(const std::string& path, const IOOptions&, uint64_t* size,
                       IODebugContext*) override {
    return With(path, [&](auto& f) { *size = f.size; });
  }
  IOStatus FileExists(const std::string& path, const IOOptions&, IODebugContext*) override {
    return With(path, [](auto&) {}).ok() ? IOStatus::OK() : IOStatus::NotFound();
  }
  IOStatus GetChildren(const std::string&, const IOOptions&, std::vector<std::string>* names,
                       IODebugContext*) override {
    names->clear();
    for (const auto& [name, file] : files_) names->push_back(name);
    return IOStatus::OK();
  }
  // A reader deletes nothing, whatever its RocksDB thinks obsolete.
  IOStatus DeleteFile(const std::string&, const IOOptions&, IODebugContext*) override {
    return IOStatus::NotSupported();
  }

 private:
  struct Pinned {
    std::unique_ptr<FSRandomAccessFile> file;
    uint64_t size;
  };

  template <typename Use>
  IOStatus With(const std::string& path, Use use) const {
    const auto found = files_.find(path.substr(path.rfind('/') + 1));
    if (found == files_.end()) return IOStatus::PathNotFound(path);
    use(found->second);
    return IOStatus::OK();
  }

  std::map<std::string, Pinned> files_;
};

ino_t Inode(const Path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? status.st_ino : 0;
}

}  // namespace

absl::StatusOr<std::shared_ptr<rocksdb::FileSystem>> PinFiles(const Disk& disk, const Path& folder,
                                                              std::string& fingerprint) {
  rocksdb::FileSystem* files = disk.files().get();
  auto pinned = std::make_shared<PinnedFiles>(disk.files());
  const ino_t inode = Inode(folder);
  fingerprint = absl::StrCat(inode);
  const auto copy = [&](const std::string& name, std::string& bytes) {
    const IOStatus status = rocksdb::ReadFileToString(files, folder / name, &bytes);
    absl::StrAppend(&fingerprint, " ", name, " ", bytes.size());
    pinned->Add(name, std::make_unique<MemoryFile>(bytes), bytes.size());
    return FromRocks(status);
  };
  std::string current;
  std::string manifest;
  RETURN_IF_ERROR(copy("CURRENT", current));
  absl::StripAsciiWhitespace(&current);
  if (!current.starts_with("MANIFEST-")) return Damaged("db/CURRENT names no MANIFEST");
  RETURN_IF_ERROR(copy(current, manifest));

  ASSIGN_OR_RETURN(const std::vector<std::string> names, disk.List(folder));
  for (const std::string& name : names) {
    if (!name.ends_with(".sst")) continue;
    std::unique_ptr<FSRandomAccessFile> file;
    uint64_t size = 0;
    IOStatus status = files->NewRandomAccessFile(folder / name, {}, &file, nullptr);
    if (status.ok()) status = files->GetFileSize(folder / name, {}, &size, nullptr);
    if (status.IsPathNotFound()) continue;
    RETURN_IF_ERROR(FromRocks(status));
    pinned->Add(name, std::move(file), size);
  }
  if (Inode(folder) != inode) return absl::AbortedError("the index was restored while it opened");
  return pinned;
}

}  // namespace docsim::storage
