#include "storage/folder_files.h"

#include <fcntl.h>

#include "storage/rocks.h"
#include "system/files.h"

namespace docsim::storage {
namespace {

using rocksdb::IOStatus;
using rocksdb::Slice;
using Debug = rocksdb::IODebugContext*;
using Options = const rocksdb::IOOptions&;

IOStatus ReadInto(const File& file, uint64_t offset, size_t size, Slice* result, char* scratch) {
  const absl::StatusOr<size_t> read = file.Read(offset, size, scratch);
  *result = Slice(scratch, read.value_or(0));
  return ToRocks(read.status());
}

class SequentialFile : public rocksdb::FSSequentialFile {
 public:
  explicit SequentialFile(File file) : file_(std::move(file)) {}

  IOStatus Read(size_t size, Options, Slice* result, char* scratch, Debug) override {
    IOStatus status = ReadInto(file_, offset_, size, result, scratch);
    offset_ += result->size();
    return status;
  }
  IOStatus Skip(uint64_t size) override {
    offset_ += size;
    return IOStatus::OK();
  }

 private:
  File file_;
  uint64_t offset_ = 0;
};

class RandomAccessFile : public rocksdb::FSRandomAccessFile {
 public:
  explicit RandomAccessFile(File file) : file_(std::move(file)) {}

  IOStatus Read(uint64_t offset, size_t size, Options, Slice* result, char* scratch,
                Debug) const override {
    return ReadInto(file_, offset, size, result, scratch);
  }
  // The kernel reads ahead by itself. Told that it does not, RocksDB would copy whole tails.
  IOStatus Prefetch(uint64_t, size_t, Options, Debug) override { return IOStatus::OK(); }

 private:
  File file_;
};

class WritableFile : public rocksdb::FSWritableFile {
 public:
  explicit WritableFile(File file) : file_(std::move(file)) {}

  using FSWritableFile::Append;
  IOStatus Append(const Slice& bytes, Options, Debug) override {
    size_ += bytes.size();
    return ToRocks(file_.Append(bytes.ToStringView()));
  }
  IOStatus Sync(Options, Debug) override { return ToRocks(file_.Sync()); }
  // Only starts the write-back, so that Sync, which reports any error, is short.
  IOStatus RangeSync(uint64_t offset, uint64_t size, Options, Debug) override {
    StartWriteBack(file_.descriptor(), offset, size);
    return IOStatus::OK();
  }
  IOStatus Flush(Options, Debug) override { return IOStatus::OK(); }
  IOStatus Close(Options, Debug) override { return IOStatus::OK(); }
  uint64_t GetFileSize(Options, Debug) override { return size_; }

 private:
  File file_;
  uint64_t size_ = 0;
};

class Directory : public rocksdb::FSDirectory {
 public:
  Directory(std::shared_ptr<const Folder> folder, std::string name)
      : folder_(std::move(folder)), name_(std::move(name)) {}

  IOStatus Fsync(Options, Debug) override { return ToRocks(folder_->SyncFolder(name_)); }
  IOStatus Close(Options, Debug) override { return IOStatus::OK(); }

 private:
  std::shared_ptr<const Folder> folder_;
  std::string name_;
};

template <typename Adapter, typename Interface>
IOStatus Adapt(absl::StatusOr<File> file, std::unique_ptr<Interface>* out) {
  if (!file.ok()) return ToRocks(file.status());
  *out = std::make_unique<Adapter>(*std::move(file));
  return IOStatus::OK();
}

// Where RocksDB asks about a file that may be missing, it expects this code and not PathNotFound.
IOStatus OrNotFound(const absl::Status& status) {
  if (absl::IsNotFound(status)) return IOStatus::NotFound(std::string(status.message()));
  return ToRocks(status);
}

// Not a wrapper, so that no call can fall through to a path.
class FolderFiles : public rocksdb::FileSystem {
 public:
  using Named = const std::string&;
  using FileOptions = const rocksdb::FileOptions&;
  template <typename T>
  using Out = std::unique_ptr<T>*;

  explicit FolderFiles(std::shared_ptr<const Folder> folder) : folder_(std::move(folder)) {}

  const char* Name() const override { return "FolderFiles"; }

  IOStatus NewSequentialFile(Named name, FileOptions, Out<rocksdb::FSSequentialFile> file,
                             Debug) override {
    return Adapt<SequentialFile>(folder_->OpenToRead(name), file);
  }
  IOStatus NewRandomAccessFile(Named name, FileOptions, Out<rocksdb::FSRandomAccessFile> file,
                               Debug) override {
    return Adapt<RandomAccessFile>(folder_->OpenToRead(name), file);
  }
  IOStatus NewWritableFile(Named name, FileOptions, Out<rocksdb::FSWritableFile> file,
                           Debug) override {
    return Adapt<WritableFile>(folder_->Create(name), file);
  }
  IOStatus ReopenWritableFile(Named name, FileOptions, Out<rocksdb::FSWritableFile> file,
                              Debug) override {
    return Adapt<WritableFile>(folder_->OpenToWrite(name, O_APPEND), file);
  }
  IOStatus NewDirectory(Named name, Options, Out<rocksdb::FSDirectory> directory, Debug) override {
    *directory = std::make_unique<Directory>(folder_, name);
    return IOStatus::OK();
  }

  IOStatus FileExists(Named name, Options, Debug) override {
    return OrNotFound(folder_->Stat(name).status());
  }
  IOStatus GetChildren(Named name, Options, std::vector<std::string>* names, Debug) override {
    const absl::StatusOr<std::vector<std::string>> listed = folder_->List(name);
    *names = listed.value_or(std::vector<std::string>());
    return OrNotFound(listed.status());
  }
  IOStatus GetFileSize(Named name, Options, uint64_t* size, Debug) override {
    return Look(name, [&](const FileStatus& file) { *size = file.st_size; });
  }
  IOStatus GetFileModificationTime(Named name, Options, uint64_t* time, Debug) override {
    return Look(name, [&](const FileStatus& file) { *time = file.st_mtime; });
  }
  IOStatus IsDirectory(Named name, Options, bool* is_folder, Debug) override {
    return Look(name, [&](const FileStatus& file) { *is_folder = S_ISDIR(file.st_mode); });
  }
  IOStatus GetAbsolutePath(Named name, Options, std::string* path, Debug) override {
    *path = name;
    return IOStatus::OK();
  }
  IOStatus GetTestDirectory(Options, std::string*, Debug) override {
    return IOStatus::NotSupported();
  }

  IOStatus CreateDir(Named name, Options, Debug) override {
    return ToRocks(folder_->MakeFolder(name));
  }
  IOStatus CreateDirIfMissing(Named name, Options options, Debug debug) override {
    return CreateDir(name, options, debug);
  }
  IOStatus DeleteFile(Named name, Options, Debug) override {
    return ToRocks(folder_->RemoveFile(name));
  }
  IOStatus DeleteDir(Named name, Options, Debug) override {
    return ToRocks(folder_->RemoveFolder(name));
  }
  IOStatus RenameFile(Named from, Named to, Options, Debug) override {
    return ToRocks(folder_->Rename(from, to));
  }
  IOStatus LinkFile(Named from, Named to, Options, Debug) override {
    return ToRocks(folder_->Link(from, to));
  }

  // Whoever writes here holds the folder's own lock.
  IOStatus LockFile(Named, Options, rocksdb::FileLock** lock, Debug) override {
    *lock = nullptr;
    return IOStatus::OK();
  }
  IOStatus UnlockFile(rocksdb::FileLock*, Options, Debug) override { return IOStatus::OK(); }

 private:
  IOStatus Look(Named name, absl::FunctionRef<void(const FileStatus&)> use) const {
    const absl::StatusOr<FileStatus> file = folder_->Stat(name);
    if (file.ok()) use(*file);
    return ToRocks(file.status());
  }

  std::shared_ptr<const Folder> folder_;
};

}  // namespace

std::shared_ptr<rocksdb::FileSystem> FilesOf(std::shared_ptr<const Folder> folder) {
  return std::make_shared<FolderFiles>(std::move(folder));
}

}  // namespace docsim::storage
