#ifndef DOCSIM_INDEX_SNAPSHOT_SEGMENT_CACHE_H_
#define DOCSIM_INDEX_SNAPSHOT_SEGMENT_CACHE_H_

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/lazy_slots.h"
#include "index/format/keys.h"
#include "index/format/segment_reader.h"
#include "index/snapshot/document_cache.h"
#include "index/snapshot/field_column.h"
#include "index/snapshot/posting_cache.h"
#include "proto/index.pb.h"
#include "storage/database.h"

namespace docsim {

// All that is remembered of one segment. A segment never changes, so this serves every commit that
// has it. Eviction lets go of a whole cache, which lives on until its last reader is done; reading
// a cached page therefore takes no lock. Safe to share between threads.
class SegmentCache {
 public:
  struct Pinned {
    std::shared_ptr<const proto::SegmentDirectory> directory;
    std::shared_ptr<DocumentCache> documents;
    std::shared_ptr<PostingCache> lists;
  };

  SegmentCache(const SegmentEntry& entry, bool with_planes)
      : id_(IdOf(entry)), size_(entry.size()), with_planes_(with_planes) {}

  absl::StatusOr<Pinned> Pin(const storage::Database& database);
  // It shares the directory, and bypasses all other caches.
  absl::StatusOr<SegmentReader> OpenReader(const storage::Database& database);

  std::shared_ptr<const FieldColumn> FindColumn(const std::string& path);  // null if not cached
  absl::StatusOr<std::shared_ptr<const FieldColumn>> ReadColumn(const storage::Database& database,
                                                                const std::string& path);

  // A column of squared norms. One that the segment lacks is worked out from its vectors, once.
  absl::StatusOr<std::vector<float>> LoadSquares(const storage::Database& database,
                                                 SegmentPart part);

  // All of its documents, by rising id.
  absl::StatusOr<const std::vector<DocNumber>*> OrderOfIds(const storage::Database& database);

  // Counts a scan; after a few, later ones get a warm PostingCache.
  void NoteScan() {
    if (scans_.load(std::memory_order_relaxed) < kScansToWarm) ++scans_;
  }

  // Counts a field that is read from its document. False after so many that a whole column is
  // cheaper.
  bool NoteLoneField() {
    return lone_fields_.load(std::memory_order_relaxed) < kMostLoneFields &&
           ++lone_fields_ < kMostLoneFields;
  }

  // Whether this build is known to give its documents the terms that they have.
  std::atomic<bool> has_our_terms = false;

  // Evicts until the caches together are within `budget`; lists go last.
  static void Trim(std::span<const std::shared_ptr<SegmentCache>> caches, size_t budget);

 private:
  static constexpr int kScansToWarm = 4;
  static constexpr int kMostLoneFields = 256;
  static constexpr size_t kMostEmptyColumns = 64;

  enum class Tier { kDocuments, kColumns, kLists };
  absl::Status LoadDirectory(const storage::Database& database);  // under the lock
  size_t Bytes(Tier tier);
  void Evict(Tier tier);

  const SegmentId id_;
  const uint32_t size_;
  const bool with_planes_;
  std::atomic<int> scans_ = 0;
  std::atomic<int> lone_fields_ = 0;
  std::mutex mutex_;
  Pinned current_;
  LazySlots<std::vector<float>> log_squares_{1};
  LazySlots<std::vector<DocNumber>> order_of_ids_{1};
  size_t empty_columns_ = 0;
  std::map<std::string, std::shared_ptr<const FieldColumn>> columns_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_SEGMENT_CACHE_H_
