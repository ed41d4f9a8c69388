#include "tests/support/faulty_disk.h"

#include <rocksdb/file_system.h>
#include <sys/stat.h>

#include <atomic>
#include <functional>
#include <map>
#include <mutex>

#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

namespace fs = std::filesystem;
using rocksdb::FileOptions;
using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;
using rocksdb::Slice;

ino_t Inode(const fs::path& path) {
  struct stat status {};
  stat(path.c_str(), &status);
  return status.st_ino;
}

// Counts operations, and remembers what a power cut would take back.
struct Ledger {
  template <typename Operation>
  IOStatus Do(Operation operation) {
    const std::lock_guard lock(mutex);
    const size_t number = operations++;
    if (number == failing || (power_cut && number > failing)) return IOStatus::NoSpace("injected");
    return operation();
  }

  // Runs an operation that gives `path` a new meaning.
  template <typename Operation>
  IOStatus Name(const fs::path& path, Operation operation) {
    return Do([&] {
      const fs::path kept = spare / std::to_string(operations);
      if (fs::is_directory(path)) return operation();
      if (fs::exists(path)) fs::create_hard_link(path, kept);
      IOStatus status = operation();
      unsynced_names.emplace_back(Inode(path.parent_path()), [path, kept] {
        fs::remove_all(path);
        if (fs::exists(kept)) fs::rename(kept, path);
      });
      return status;
    });
  }

  std::mutex mutex;
  size_t failing = 0;
  bool power_cut = false;
  fs::path spare;
  size_t operations = 0;
  std::map<ino_t, uint64_t> synced_sizes;
  std::vector<std::pair<ino_t, std::function<void()>>> unsynced_names;  // by folder: how to undo
};

class Output : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  Output(std::unique_ptr<rocksdb::FSWritableFile> file, ino_t inode, Ledger& ledger)
      : FSWritableFileOwnerWrapper(std::move(file)), inode_(inode), ledger_(ledger) {}

  IOStatus Append(const Slice& data, const IOOptions& options, IODebugContext* debug) override {
    return ledger_.Do([&] { return target()->Append(data, options, debug); });
  }
  IOStatus Append(const Slice& data, const IOOptions& options, const rocksdb::DataVerificationInfo&,
                  IODebugContext* debug) override {
    return Append(data, options, debug);
  }
  IOStatus Sync(const IOOptions& options, IODebugContext* debug) override {
    return ledger_.Do([&] {
      const uint64_t size = target()->GetFileSize(options, debug);
      // A reopened file counts only what was appended since.
      if (const auto known = ledger_.synced_sizes.find(inode_);
          known != ledger_.synced_sizes.end()) {
        known->second = std::max(known->second, size);
      }
      return IOStatus::OK();
    });
  }
  IOStatus Fsync(const IOOptions& options, IODebugContext* debug) override {
    return Sync(options, debug);
  }
  IOStatus Close(const IOOptions& options, IODebugContext* debug) override {
    return ledger_.Do([&] { return target()->Close(options, debug); });
  }

 private:
  ino_t inode_;
  Ledger& ledger_;
};

class Input : public rocksdb::FSRandomAccessFileOwnerWrapper {
 public:
  Input(std::unique_ptr<rocksdb::FSRandomAccessFile> file, Ledger& ledger)
      : FSRandomAccessFileOwnerWrapper(std::move(file)), ledger_(ledger) {}

  IOStatus Read(uint64_t offset, size_t n, const IOOptions& options, Slice* result, char* scratch,
                IODebugContext* debug) const override {
    return ledger_.Do([&] { return target()->Read(offset, n, options, result, scratch, debug); });
  }

 private:
  Ledger& ledger_;
};

class Folder : public rocksdb::FSDirectory {
 public:
  Folder(ino_t inode, Ledger& ledger) : inode_(inode), ledger_(ledger) {}

  IOStatus Fsync(const IOOptions&, IODebugContext*) override {
    return ledger_.Do([&] {
      std::erase_if(ledger_.unsynced_names, [&](const auto& name) { return name.first == inode_; });
      return IOStatus::OK();
    });
  }
  IOStatus Close(const IOOptions&, IODebugContext*) override { return IOStatus::OK(); }

 private:
  ino_t inode_;
  Ledger& ledger_;
};

}  // namespace

class FaultyDisk::Files : public rocksdb::FileSystemWrapper {
 public:
  using Path = const std::string&;
  using Options = const IOOptions&;
  using Debug = IODebugContext*;
  template <typename T>
  using Out = std::unique_ptr<T>*;

  Files() : FileSystemWrapper(rocksdb::FileSystem::Default()) {}
  const char* Name() const override { return "FaultyFiles"; }

  IOStatus NewWritableFile(Path path, const FileOptions& options, Out<rocksdb::FSWritableFile> file,
                           Debug debug) override {
    return ledger.Name(path, [&] {
      IOStatus status = target()->NewWritableFile(path, options, file, debug);
      if (!status.ok()) return status;
      ledger.synced_sizes[Inode(path)] = 0;
      *file = std::make_unique<Output>(std::move(*file), Inode(path), ledger);
      return status;
    });
  }
  IOStatus ReopenWritableFile(Path path, const FileOptions& options,
                              Out<rocksdb::FSWritableFile> file, Debug debug) override {
    IOStatus status =
        ledger.Do([&] { return target()->ReopenWritableFile(path, options, file, debug); });
    if (status.ok()) *file = std::make_unique<Output>(std::move(*file), Inode(path), ledger);
    return status;
  }
  IOStatus NewRandomAccessFile(Path path, const FileOptions& options,
                               Out<rocksdb::FSRandomAccessFile> file, Debug debug) override {
    IOStatus status =
        ledger.Do([&] { return target()->NewRandomAccessFile(path, options, file, debug); });
    if (status.ok()) *file = std::make_unique<Input>(std::move(*file), ledger);
    return status;
  }
  IOStatus NewSequentialFile(Path path, const FileOptions& options,
                             Out<rocksdb::FSSequentialFile> file, Debug debug) override {
    return ledger.Do([&] { return target()->NewSequentialFile(path, options, file, debug); });
  }
  IOStatus NewDirectory(Path path, Options options, Out<rocksdb::FSDirectory> folder,
                        Debug debug) override {
    IOStatus status =
        ledger.Do([&] { return target()->NewDirectory(path, options, folder, debug); });
    if (status.ok()) *folder = std::make_unique<Folder>(Inode(path), ledger);
    return status;
  }
  IOStatus RenameFile(Path from, Path to, Options options, Debug debug) override {
    return ledger.Name(to, [&] { return target()->RenameFile(from, to, options, debug); });
  }
  IOStatus LinkFile(Path from, Path to, Options options, Debug debug) override {
    return ledger.Name(to, [&] { return target()->LinkFile(from, to, options, debug); });
  }
  IOStatus CreateDir(Path path, Options options, Debug debug) override {
    return ledger.Name(path, [&] { return target()->CreateDir(path, options, debug); });
  }
  IOStatus CreateDirIfMissing(Path path, Options options, Debug debug) override {
    return ledger.Name(path.ends_with('/') ? path.substr(0, path.size() - 1) : path,
                       [&] { return target()->CreateDirIfMissing(path, options, debug); });
  }
  // A deletion counts as durable at once, which is the worst case.
  IOStatus DeleteFile(Path path, Options options, Debug debug) override {
    return ledger.Do([&] { return target()->DeleteFile(path, options, debug); });
  }
  IOStatus DeleteDir(Path path, Options options, Debug debug) override {
    return ledger.Do([&] { return target()->DeleteDir(path, options, debug); });
  }
  IOStatus GetChildren(Path path, Options options, std::vector<std::string>* names,
                       Debug debug) override {
    return ledger.Do([&] { return target()->GetChildren(path, options, names, debug); });
  }
  IOStatus GetFileSize(Path path, Options options, uint64_t* size, Debug debug) override {
    return ledger.Do([&] { return target()->GetFileSize(path, options, size, debug); });
  }

  Ledger ledger;
};

FaultyDisk::FaultyDisk(Fault fault, size_t operation, const fs::path& spare)
    : files_(std::make_shared<Files>()) {
  files_->ledger.failing = operation;
  files_->ledger.power_cut = fault == Fault::kPowerCut;
  files_->ledger.spare = spare;
  fs::remove_all(spare);
  fs::create_directories(spare);
}

storage::Disk FaultyDisk::disk() const { return storage::Disk(files_); }

bool FaultyDisk::failed() const { return files_->ledger.operations > files_->ledger.failing; }

void FaultyDisk::LoseUnsynced(const fs::path& root) const {
  Ledger& ledger = files_->ledger;
  for (; !ledger.unsynced_names.empty(); ledger.unsynced_names.pop_back()) {
    ledger.unsynced_names.back().second();
  }
  for (const fs::path& file : testing::Files(root)) {
    const auto synced = ledger.synced_sizes.find(Inode(file));
    if (synced != ledger.synced_sizes.end() && synced->second < fs::file_size(file)) {
      fs::resize_file(file, synced->second);
    }
  }
}

}  // namespace docsim::testing
