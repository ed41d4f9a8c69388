#ifndef DOCSIM_INDEX_SNAPSHOT_SNAPSHOT_H_
#define DOCSIM_INDEX_SNAPSHOT_SNAPSHOT_H_

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/ids.h"
#include "base/lazy_slots.h"
#include "base/memory_budget.h"
#include "docsim/index.h"
#include "docsim/settings.h"
#include "index/format/keys.h"
#include "index/format/locations.h"
#include "index/format/segment_reader.h"
#include "index/format/string_page.h"
#include "index/scoring/bound.h"
#include "index/scoring/weighting.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/field_column.h"
#include "index/snapshot/idf_table.h"
#include "index/snapshot/segment_cache.h"
#include "index/snapshot/selection.h"
#include "proto/index.pb.h"
#include "storage/database.h"

namespace docsim {

struct SnapshotOptions {
  OpenOptions open;
  bool with_planes = false;  // whether to cache frequent terms as planes
};

// One commit, read lazily. Safe to share between threads.
class Snapshot {
 public:
  // Takes over what `previous`, an earlier snapshot of the same folder or null, has cached.
  static absl::StatusOr<std::unique_ptr<const Snapshot>> Open(
      std::shared_ptr<const storage::Database> database, const SnapshotOptions& options,
      const Snapshot* previous);

  const storage::Database& database() const { return *database_; }
  const proto::Commit& commit() const { return database_->commit(); }
  const Settings& settings() const { return inherited_->settings; }
  // Whether the same term ids and settings hold in both.
  bool SharesVocabulary(const Snapshot& other) const {
    return commit().identity() == other.commit().identity() &&
           commit().vocabulary() == other.commit().vocabulary();
  }
  const IdfTable& idf() const { return idf_; }
  const MemoryBudget& budget() const { return inherited_->budget; }

  // Segments are numbered by their place in the commit.
  uint32_t segments() const { return caches_.size(); }
  const SegmentEntry& entry(uint32_t segment) const {
    return commit().segments(static_cast<int>(segment));
  }
  SegmentCache& cache(uint32_t segment) const { return *caches_[segment]; }
  absl::StatusOr<SegmentReader> OpenReader(uint32_t segment) const {
    return cache(segment).OpenReader(*database_);
  }
  std::span<const uint32_t> largest_first() const { return largest_first_; }

  // Of a document, removed ones included.
  double MeanTerms() const;

  // NotFound if there is no such document.
  absl::StatusOr<DocRef> Locate(std::string_view id) const;
  Location LocationOf(DocRef document) const {
    return {IdOf(entry(document.segment)), document.number};
  }

  // The documents that are not removed.
  absl::StatusOr<std::shared_ptr<const Selection>> Live() const;

  // Visits each of `documents` in stored order, with a reader of its segment that bypasses the
  // caches.
  using Visit = absl::FunctionRef<absl::Status(SegmentReader&, DocNumber)>;
  absl::Status ForEach(const DocSets& documents, Visit visit) const;
  absl::Status ForEachLive(Visit visit) const;

  // How many of `documents` have each key, of those that any has.
  absl::StatusOr<std::map<std::string, uint64_t>> CountKeys(const DocSets& documents) const;

  absl::StatusOr<std::shared_ptr<const FieldColumn>> FieldValues(uint32_t segment,
                                                                 const std::string& path) const;

  // One of those values, without its key.
  absl::StatusOr<std::optional<Field>> FieldOf(DocRef document, const std::string& path) const;

  // Whether any document has a value, removed ones too.
  absl::StatusOr<bool> HasField(const std::string& path) const;

  absl::StatusOr<std::string_view> Spelling(TermId term) const;

  // 1 / |d| or |d|^2 for each document's stored norm |d|, padded to whole chunks.
  absl::StatusOr<const float*> Norms(uint32_t segment, const TermWeights& weighting,
                                     NormForm form) const;

  // To be called after reading pages. A trim looks at every segment, so only some calls do one.
  void TrimCaches() const;

 private:
  // What the snapshots of one index hand on.
  struct Inheritance {
    Settings settings;
    MemoryBudget budget;
    size_t cache_bytes = 0;
    std::atomic<size_t> trim_calls = 0;
  };

  explicit Snapshot(std::shared_ptr<const storage::Database> database);

  absl::StatusOr<std::shared_ptr<const Selection>> LoadLive() const;
  absl::StatusOr<std::vector<float>> LoadNorms(uint32_t segment, const TermWeights& weighting,
                                               NormForm form) const;

  std::shared_ptr<const storage::Database> database_;
  std::shared_ptr<Inheritance> inherited_;
  std::vector<std::shared_ptr<SegmentCache>> caches_;
  std::vector<uint32_t> largest_first_;
  IdfTable idf_;
  LazySlots<std::shared_ptr<const Selection>> live_{1};
  LazySlots<std::vector<float>> norms_;  // by segment, weighting and form
  LazySlots<Strings> spellings_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_SNAPSHOT_H_
