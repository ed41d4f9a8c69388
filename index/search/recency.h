#ifndef DOCSIM_INDEX_SEARCH_RECENCY_H_
#define DOCSIM_INDEX_SEARCH_RECENCY_H_

#include <chrono>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "index/filter/dates.h"
#include "index/scan/kernel.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

// What age does to the scores of one commit at one moment. Cheap to copy.
class Recency {
 public:
  Recency(std::shared_ptr<const Dates> dates, std::chrono::microseconds half, Instant now)
      : dates_(std::move(dates)),
        half_(static_cast<double>(half.count())),
        now_(now.time_since_epoch().count()) {}

  double Factor(DocRef document) const { return half_ / (half_ + Age(document)); }
  Reasons::Age Describe(DocRef document) const;

  // The product, rounded as a score is; a small one keeps nine digits or more.
  double Lower(double exact_score, DocRef document) const;

  Aging ForScan(uint32_t segment) const;

 private:
  double Age(DocRef document) const;

  std::shared_ptr<const Dates> dates_;
  double half_;
  int64_t now_;
};

// The dates that the last few queries of one commit asked for. Safe to share between threads.
class DateCache {
 public:
  // As Dates::Read.
  absl::StatusOr<std::shared_ptr<const Dates>> Get(const Snapshot& snapshot, const std::string& key,
                                                   std::shared_ptr<const Selection> shown);

 private:
  struct Known {
    std::string key;
    std::shared_ptr<const Selection> shown;
    std::shared_ptr<const Dates> dates;
  };

  std::mutex mutex_;
  std::deque<Known> known_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_RECENCY_H_
