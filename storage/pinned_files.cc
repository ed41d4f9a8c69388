#include "storage/pinned_files.h"

#include <algorithm>
#include <cstring>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "docsim/status_macros.h"
#include "storage/errors.h"
#include "storage/folder_files.h"
#include "storage/rocks.h"
#include "storage/table_scan.h"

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

}  // namespace

absl::StatusOr<std::shared_ptr<rocksdb::FileSystem>> PinFiles(
    const std::shared_ptr<const Folder>& folder, const Path& subfolder, std::string& fingerprint) {
  const std::shared_ptr<rocksdb::FileSystem> files = FilesOf(folder);
  auto pinned = std::make_shared<PinnedFiles>(files);
  const absl::StatusOr<FileStatus> held = folder->Stat((subfolder / ".").native());
  fingerprint = held.ok() ? absl::StrCat(held->st_ino) : "";
  const auto copy = [&](const std::string& name, std::string& bytes) {
    const IOStatus status = rocksdb::ReadFileToString(files.get(), subfolder / name, &bytes);
    absl::StrAppend(&fingerprint, " ", name, " ", bytes.size());
    pinned->Add(name, std::make_unique<MemoryFile>(bytes), bytes.size());
    return FromRocks(status);
  };
  std::string current;
  std::string manifest;
  RETURN_IF_ERROR(copy("CURRENT", current));
  absl::StripAsciiWhitespace(&current);
  const bool is_plain = std::ranges::all_of(
      current, [](char byte) { return byte == '-' || absl::ascii_isalnum(byte); });
  if (!current.starts_with("MANIFEST-") || !is_plain)
    return Damaged("db/CURRENT names no MANIFEST");
  RETURN_IF_ERROR(copy(current, manifest));

  ASSIGN_OR_RETURN(const std::vector<std::string> names, ListTables(*folder, subfolder.native()));
  for (const std::string& name : names) {
    std::unique_ptr<FSRandomAccessFile> file;
    uint64_t size = 0;
    IOStatus status = files->NewRandomAccessFile(name, {}, &file, nullptr);
    if (status.ok()) status = files->GetFileSize(name, {}, &size, nullptr);
    if (status.IsPathNotFound()) continue;
    RETURN_IF_ERROR(FromRocks(status));
    pinned->Add(Path(name).filename(), std::move(file), size);
  }
  return pinned;
}

}  // namespace docsim::storage
