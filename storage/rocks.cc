#include "storage/rocks.h"

#include <rocksdb/cache.h>
#include <rocksdb/env.h>
#include <rocksdb/listener.h>
#include <rocksdb/table.h>
#include <sys/mman.h>

#include "storage/disk.h"
#include "storage/errors.h"

namespace docsim::storage {
namespace {

constexpr size_t kBlockCacheBytes = 8 << 20;

// The default logger leaves one more LOG file for each time that the database is opened.
class Silence : public rocksdb::Logger {
 public:
  Silence() : Logger(rocksdb::InfoLogLevel::HEADER_LEVEL) {}
  void LogHeader(const char*, va_list) override {}
  void Logv(const char*, va_list) override {}
  void Logv(rocksdb::InfoLogLevel, const char*, va_list) override {}
};

// After a full disk RocksDB would start a thread to resume; a writer just ends, and can be
// repeated.
class NoRecovery : public rocksdb::EventListener {
 public:
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason, rocksdb::Status,
                            bool* recover) override {
    *recover = false;
  }
};

}  // namespace

void RequireRoomForRocks() {
  constexpr size_t kBytes = 32 << 20;
  constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void* const room = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, kFlags, -1, 0);
  if (room == MAP_FAILED) throw std::bad_alloc();
  munmap(room, kBytes);
}

std::shared_ptr<rocksdb::Logger> SilentLogger() { return std::make_shared<Silence>(); }

rocksdb::Options RocksOptions(rocksdb::Env* env, TableKind kind) {
  RequireRoomForRocks();
  rocksdb::BlockBasedTableOptions table;
  table.block_cache = rocksdb::NewLRUCache(kBlockCacheBytes, /*num_shard_bits=*/2);
  table.checksum = rocksdb::kXXH3;
  table.format_version = 5;
  table.block_size = kBlockBytes;
  table.block_restart_interval = kEntriesPerRestart;
  if (kind == TableKind::kState) {
    table.index_type = rocksdb::BlockBasedTableOptions::kTwoLevelIndexSearch;
  } else {
    table.index_block_restart_interval = 8;
  }

  rocksdb::Options options;
  options.env = env;
  options.info_log = SilentLogger();
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(table));
  options.compression = rocksdb::kNoCompression;  // pages are compressed where it pays
  options.num_levels = kLastLevel + 1;
  // All work runs on the caller's thread: background work never finishes in a short process.
  options.disable_auto_compactions = true;
  options.compaction_readahead_size = kReadAheadBytes;
  options.listeners = {std::make_shared<NoRecovery>()};
  options.max_bgerror_resume_count = 0;
  options.max_file_opening_threads = 1;
  options.stats_dump_period_sec = 0;
  options.stats_persist_period_sec = 0;
  options.skip_stats_update_on_db_open = true;
  options.table_cache_numshardbits = 0;
  options.allow_fallocate = false;
  options.db_host_id.clear();  // or every table would hold the machine's name
  options.advise_random_on_open = false;
  return options;
}

absl::Status FromRocks(const rocksdb::Status& status) {
  if (status.ok()) return absl::OkStatus();
  if (status.IsCorruption() || status.IsPathNotFound() || status.IsNotFound() ||
      status.IsInvalidArgument() || status.IsNotSupported()) {
    return Damaged(status.ToString());
  }
  return SystemFailure(status);
}

absl::Status SystemFailure(const rocksdb::Status& status) {
  // That of an I/O error is a Folder's own message.
  const bool is_ours = status.IsIOError() && status.getState() != nullptr;
  return absl::InternalError(is_ours ? status.getState() : status.ToString());
}

rocksdb::IOStatus ToRocks(const absl::Status& status) {
  if (status.ok()) return rocksdb::IOStatus::OK();
  const std::string message(status.message());
  if (absl::IsNotFound(status)) return rocksdb::IOStatus::PathNotFound(message);
  if (absl::IsUnimplemented(status)) return rocksdb::IOStatus::NotSupported(message);
  return rocksdb::IOStatus::IOError(message);
}

}  // namespace docsim::storage
