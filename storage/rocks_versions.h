#ifndef DOCSIM_STORAGE_ROCKS_VERSIONS_H_
#define DOCSIM_STORAGE_ROCKS_VERSIONS_H_

#include <rocksdb/db.h>
#include <rocksdb/version.h>

#include <memory>
#include <string>

namespace docsim::storage {

// All that differs between the versions of RocksDB from 7.8 on.

#define DOCSIM_ROCKSDB_VERSION (ROCKSDB_MAJOR * 100 + ROCKSDB_MINOR)

inline constexpr bool kMayLackOptionsFile = DOCSIM_ROCKSDB_VERSION < 1002;

inline rocksdb::Status OpenToWrite(rocksdb::Options options, const std::string& name,
                                   std::unique_ptr<rocksdb::DB>& db) {
#if DOCSIM_ROCKSDB_VERSION < 1002
  options.fail_if_options_file_error = false;
#endif
#if DOCSIM_ROCKSDB_VERSION < 1100
  options.skip_checking_sst_file_sizes_on_db_open = true;  // a snapshot has done that
  rocksdb::DB* opened = nullptr;
  rocksdb::Status status = rocksdb::DB::Open(options, name, &opened);
  db.reset(opened);
  return status;
#else
  return rocksdb::DB::Open(options, name, &db);
#endif
}

inline rocksdb::Status OpenToRead(const rocksdb::Options& options, const std::string& name,
                                  std::unique_ptr<rocksdb::DB>& db) {
#if DOCSIM_ROCKSDB_VERSION < 1100
  rocksdb::DB* opened = nullptr;
  rocksdb::Status status = rocksdb::DB::OpenForReadOnly(options, name, &opened);
  db.reset(opened);
  return status;
#else
  return rocksdb::DB::OpenForReadOnly(options, name, &db);
#endif
}

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_ROCKS_VERSIONS_H_
