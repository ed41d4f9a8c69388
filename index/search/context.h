#ifndef DOCSIM_INDEX_SEARCH_CONTEXT_H_
#define DOCSIM_INDEX_SEARCH_CONTEXT_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "base/lazy_slots.h"
#include "base/object_pool.h"
#include "docsim/index.h"
#include "index/fields/document_counter.h"
#include "index/filter/selection_cache.h"
#include "index/scan/scanner.h"
#include "index/scoring/scorer.h"
#include "index/scoring/weighting.h"
#include "index/search/recency.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"
#include "index/text/analyzer.h"
#include "storage/database.h"

namespace docsim {

// The buffers of one thread, kept from one query to the next.
struct Workspace {
  Scanner scanner;
  DocSet eligible;  // of the last scan, if the query narrows its criteria's
  Scorer scorer;
  const void* scorer_user = nullptr;  // whose query the scorer holds
  DocumentCounter counter;
  uint64_t counter_commit = 0;       // the commit whose term ids the counter knows
  std::optional<Analyzer> analyzer;  // for what needs no term ids
};

// What stands behind a Searcher: a snapshot, and what the searches of it share. Safe to share
// between threads.
class SearchContext {
 public:
  // Takes over what `previous`, an earlier context of the same folder or null, has cached.
  static absl::StatusOr<std::shared_ptr<const SearchContext>> Open(
      std::shared_ptr<const storage::Database> database, const OpenOptions& options,
      const SearchContext* previous);

  const Snapshot& snapshot() const { return *snapshot_; }

  absl::StatusOr<std::shared_ptr<const Selection>> Select(Filter filter) const {
    return selections_.Get(filter);
  }

  // Of the documents within `scope`.
  absl::StatusOr<std::shared_ptr<const Dates>> DatesOf(const std::string& key,
                                                       std::span<const Condition> scope) const;

  ObjectPool<Workspace>::Lease BorrowWorkspace() const;

  // The exact squared norm of each live document of a segment, where the stored ones are bounds.
  absl::StatusOr<const std::vector<double>*> Squares(uint32_t segment,
                                                     const TermWeights& weights) const;

  // To be called before new text meets the stored terms. It is RequireSameAnalysis, asked once.
  absl::Status CheckAnalysis() const;

 private:
  // They remember terms by id, so they are given up once many of those have retired.
  struct Workspaces {
    uint64_t retired_terms = 0;  // when they were new
    size_t word_bytes = 0;       // of each
    ObjectPool<Workspace> pool;
  };

  SearchContext(std::unique_ptr<const Snapshot> snapshot, const SearchContext* previous);

  std::unique_ptr<const Snapshot> snapshot_;
  mutable SelectionCache selections_;
  mutable DateCache dates_;
  LazySlots<std::vector<double>> squares_{snapshot_->segments() * TermWeights::All().size()};
  std::shared_ptr<Workspaces> workspaces_;
  mutable std::mutex analysis_mutex_;
  mutable std::optional<absl::Status> analysis_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_CONTEXT_H_
