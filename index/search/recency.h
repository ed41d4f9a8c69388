#ifndef DOCSIM_INDEX_SEARCH_RECENCY_H_
#define DOCSIM_INDEX_SEARCH_RECENCY_H_

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "index/filter/dates.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

// What age does to the scores of one commit at one moment. Cheap to copy.
class Recency {
 public:
  double Factor(DocRef document) const;
  Reasons::Age AgeOf(DocRef document) const;

  // For the scan: at least each document's factor, and padded to whole chunks.
  const float* Bounds(uint32_t segment) const { return table_->bounds[segment].data(); }

  const Dates& dates() const { return *table_->dates; }

 private:
  friend class RecencyCache;

  // Factors only fall with time, so those of a moment ago bound today's.
  struct Table {
    std::shared_ptr<const Dates> dates;
    int64_t half = 0;
    int64_t since = 0;
    std::vector<std::vector<float>> bounds;
  };

  Recency(std::shared_ptr<const Table> table, int64_t now) : table_(std::move(table)), now_(now) {}

  std::shared_ptr<const Table> table_;
  int64_t now_;
};

// Keeps what the last few of one commit were made from. Safe to share between threads.
class RecencyCache {
 public:
  // Errors are those of Dates::Read.
  absl::StatusOr<Recency> Get(const Snapshot& snapshot, const Recent& recent, Instant now,
                              const DocSets& shown);

 private:
  std::mutex mutex_;
  std::deque<std::shared_ptr<const Recency::Table>> tables_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_RECENCY_H_
