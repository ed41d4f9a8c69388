#ifndef DOCSIM_INDEX_SEARCH_SEGMENT_CACHE_H_
#define DOCSIM_INDEX_SEARCH_SEGMENT_CACHE_H_

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "index/search/document_cache.h"
#include "index/search/field_column.h"
#include "index/search/list_cache.h"
#include "index/store/segment_reader.h"

namespace docsim {

// All that is remembered of one segment. A segment never changes, so this serves every commit that
// has it. Eviction lets go of a whole cache, which lives on until its last reader is done; reading
// a cached page therefore takes no lock. Safe to share between threads.
class SegmentCache {
 public:
  struct Pinned {
    std::shared_ptr<const proto::SegmentDirectory> directory;
    std::shared_ptr<DocumentCache> documents;
    std::shared_ptr<ListCache> lists;
  };

  explicit SegmentCache(const proto::Commit::Segment& entry)
      : id_(SegmentId{entry.id()}), size_(entry.size()) {}

  absl::StatusOr<Pinned> Pin(const storage::Database& database);
  absl::StatusOr<SegmentReader> OpenReader(const storage::Database& database);

  std::shared_ptr<const FieldColumn> FindColumn(const std::string& key);  // null if not cached
  absl::StatusOr<std::shared_ptr<const FieldColumn>> ReadColumn(const storage::Database& database,
                                                                const std::string& key);

  // Counts a scan; after a few, later ones get a warm ListCache.
  void NoteScan() {
    if (scans_.load(std::memory_order_relaxed) < kScansToWarm) ++scans_;
  }

  // Evicts until the caches together are within `budget`; lists go last.
  static void Trim(std::span<const std::shared_ptr<SegmentCache>> caches, size_t budget);

 private:
  static constexpr int kScansToWarm = 4;
  static constexpr size_t kMostEmptyColumns = 64;

  enum Tier { kDocuments, kColumns, kLists };
  size_t Bytes(Tier tier);
  void Evict(Tier tier);

  const SegmentId id_;
  const uint32_t size_;
  std::atomic<int> scans_ = 0;
  std::mutex mutex_;
  Pinned current_;
  size_t empty_columns_ = 0;
  std::map<std::string, std::shared_ptr<const FieldColumn>> columns_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_SEGMENT_CACHE_H_
