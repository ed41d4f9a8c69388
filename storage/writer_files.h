#ifndef DOCSIM_STORAGE_WRITER_FILES_H_
#define DOCSIM_STORAGE_WRITER_FILES_H_

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "absl/status/status.h"
#include "storage/table_writer.h"

namespace docsim::storage {

// The file system of a database that is open for writing.
//
// It keeps off the disk two files that RocksDB makes at every open: a write-ahead log, which stays
// empty and without a flush is never deleted, and an OPTIONS file, which differs with each version
// and is slow to make. A RocksDB that insists on the latter gets it in memory.
class WriterFiles : public rocksdb::FileSystemWrapper {
 public:
  explicit WriterFiles(const std::shared_ptr<rocksdb::FileSystem>& files);

  // Reads both ends of a table, which the next reader of it then gets from memory. Ingestion reads
  // a table's first and last keys without checking for errors, and would record a wrong key range.
  absl::Status HoldEnds(const TableFile& table);

  const char* Name() const override { return "WriterFiles"; }

  rocksdb::IOStatus NewWritableFile(const std::string& path, const rocksdb::FileOptions& options,
                                    std::unique_ptr<rocksdb::FSWritableFile>* file,
                                    rocksdb::IODebugContext* debug) override;
  rocksdb::IOStatus NewRandomAccessFile(const std::string& path,
                                        const rocksdb::FileOptions& options,
                                        std::unique_ptr<rocksdb::FSRandomAccessFile>* file,
                                        rocksdb::IODebugContext* debug) override;

  rocksdb::IOStatus NewSequentialFile(const std::string& path, const rocksdb::FileOptions& options,
                                      std::unique_ptr<rocksdb::FSSequentialFile>* file,
                                      rocksdb::IODebugContext* debug) override {
    return HomeOf(path).NewSequentialFile(path, options, file, debug);
  }
  rocksdb::IOStatus GetFileSize(const std::string& path, const rocksdb::IOOptions& options,
                                uint64_t* size, rocksdb::IODebugContext* debug) override {
    return HomeOf(path).GetFileSize(path, options, size, debug);
  }
  rocksdb::IOStatus RenameFile(const std::string& from, const std::string& to,
                               const rocksdb::IOOptions& options,
                               rocksdb::IODebugContext* debug) override {
    return HomeOf(from).RenameFile(from, to, options, debug);
  }
  rocksdb::IOStatus DeleteFile(const std::string& path, const rocksdb::IOOptions& options,
                               rocksdb::IODebugContext* debug) override;

 private:
  rocksdb::FileSystem& HomeOf(const std::string& path) const;

  std::unique_ptr<rocksdb::Env> memory_;  // null if this RocksDB needs none
  std::atomic<bool> manifest_failed_ = false;
  std::mutex mutex_;
  std::map<std::string, std::unique_ptr<rocksdb::FSRandomAccessFile>> held_;
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_WRITER_FILES_H_
