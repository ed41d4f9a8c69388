#ifndef DOCSIM_INDEX_SEARCH_COMMIT_VIEW_H_
#define DOCSIM_INDEX_SEARCH_COMMIT_VIEW_H_

#include <atomic>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/index.h"
#include "index/base/lazy_slots.h"
#include "index/base/memory_budget.h"
#include "index/base/object_pool.h"
#include "index/search/idf_table.h"
#include "index/search/segment_cache.h"
#include "index/search/selection.h"
#include "index/store/state.h"
#include "storage/database.h"

namespace docsim {

struct Workspace;

// One number for each document, of those that the kernel sets against its dot product.
enum class LengthColumn {
  kInverseLogTfidf,  // these four: one over the stored length under a weighting
  kInverseTfidf,
  kInverseCount,
  kInverseBinary,
  kCountSquare,  // these two: the squared length
  kBinarySquare,
};

// One commit, read lazily. Safe to share between threads.
class CommitView {
 public:
  // Takes over what `previous`, an earlier view of the same folder or null, has cached.
  static absl::StatusOr<std::shared_ptr<const CommitView>> Open(
      std::shared_ptr<const storage::Database> database, const OpenOptions& options,
      const CommitView* previous);

  const storage::Database& database() const { return *database_; }
  const proto::Commit& commit() const { return database_->commit(); }
  const Settings& settings() const { return inherited_->settings; }
  const IdfTable& idf() const { return idf_; }
  const MemoryBudget& budget() const { return inherited_->budget; }
  ObjectPool<Workspace>::Lease BorrowWorkspace() const;

  uint32_t segments() const { return caches_.size(); }
  const proto::Commit::Segment& entry(uint32_t segment) const {
    return commit().segments(static_cast<int>(segment));
  }
  SegmentCache& cache(uint32_t segment) const { return *caches_[segment]; }
  absl::StatusOr<SegmentReader> OpenReader(uint32_t segment) const {
    return cache(segment).OpenReader(*database_);
  }
  std::span<const uint32_t> largest_first() const { return largest_first_; }

  // NotFound if there is no such document.
  absl::StatusOr<DocRef> Locate(std::string_view id) const;
  Location LocationOf(DocRef document) const {
    return {SegmentId{entry(document.segment).id()}, document.number};
  }

  absl::StatusOr<std::shared_ptr<const Selection>> Select(Filter filter) const {
    return selections_.Get(*this, filter);
  }

  absl::StatusOr<std::shared_ptr<const FieldColumn>> KeyColumn(uint32_t segment,
                                                               const std::string& key) const;

  // A failure to read updates `error`.
  std::string_view Spelling(TermId term, absl::Status& error) const;

  // Visits each document in stored order, with a reader of its segment that bypasses the caches.
  absl::Status ForEach(absl::FunctionRef<absl::Status(SegmentReader&, DocRef)> visit) const;

  // Covers the kernel's whole chunks. Null, with `error` updated, if it cannot be read.
  const float* Column(uint32_t segment, LengthColumn column, absl::Status& error) const;

  // To be called after reading pages. A trim looks at every segment, so only some calls do one.
  void TrimCaches() const;

 private:
  // What the views of one index hand on.
  struct Inheritance {
    Settings settings;
    MemoryBudget budget;
    size_t cache_bytes = 0;
    size_t word_bytes = 0;  // of each workspace
    std::atomic<size_t> trim_calls = 0;
  };

  // They remember terms by id, so they are given up once many of those have retired.
  struct Workspaces;

  explicit CommitView(std::shared_ptr<const storage::Database> database);

  absl::StatusOr<std::vector<float>> LoadColumn(uint32_t segment, LengthColumn column) const;

  std::shared_ptr<const storage::Database> database_;
  std::shared_ptr<Inheritance> inherited_;
  std::shared_ptr<Workspaces> workspaces_;
  std::vector<std::shared_ptr<SegmentCache>> caches_;
  std::vector<uint32_t> largest_first_;
  IdfTable idf_;
  LazySlots<std::vector<float>> columns_;
  LazySlots<Strings> spellings_;
  mutable Selections selections_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_COMMIT_VIEW_H_
