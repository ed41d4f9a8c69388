#ifndef DOCSIM_STORAGE_ROCKS_H_
#define DOCSIM_STORAGE_ROCKS_H_

#include <rocksdb/io_status.h>
#include <rocksdb/options.h>
#include <rocksdb/status.h>

#include <memory>

#include "absl/status/status.h"

// How docsim sets up RocksDB. Only storage/*.cc include this.

namespace docsim::storage {

// Tables arrive at the last level if they overlap nothing, as segments do; else at level 0.
inline constexpr int kLastLevel = 1;

// storage/table_scan.cc reads blocks by these, also those of earlier releases.
inline constexpr size_t kBlockBytes = 2048;
inline constexpr size_t kEntriesPerRestart = 16;
inline constexpr size_t kReadAheadBytes = 256 << 10;  // for whole tables, whose blocks are small

// The state is read by single keys and its index is partitioned, so that opening a table reads a
// constant amount. A segment's index is small and is read whole.
enum class TableKind { kState, kSegment };

rocksdb::Options RocksOptions(rocksdb::Env* env, TableKind kind = TableKind::kState);

// Throws std::bad_alloc unless there is room for what RocksDB ends the process without: a thread,
// which opening a database or a backup engine starts, and in later versions the default cache of
// any options.
void RequireRoomForRocks();

std::shared_ptr<rocksdb::Logger> SilentLogger();

// Damage if RocksDB found a file missing or malformed; otherwise a SystemFailure.
absl::Status FromRocks(const rocksdb::Status& status);
absl::Status SystemFailure(const rocksdb::Status& status);

// An error of a Folder, for RocksDB.
rocksdb::IOStatus ToRocks(const absl::Status& status);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_ROCKS_H_
