#ifndef DOCSIM_INDEX_FILTER_SELECTION_CACHE_H_
#define DOCSIM_INDEX_FILTER_SELECTION_CACHE_H_

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "docsim/condition.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

// As in SearchOptions.
struct Filter {
  std::span<const Condition> where;
  std::span<const Condition> scope;
  bool labelled = false;

  bool is_empty() const { return where.empty() && scope.empty() && !labelled; }
};

// The selections that one commit's queries asked for. Safe to share between threads.
class SelectionCache {
 public:
  // `snapshot` must outlive the cache.
  explicit SelectionCache(const Snapshot& snapshot) : snapshot_(snapshot) {}

  // Errors of `where` are those of ConditionEvaluator::Select. Those of `scope` become
  // FailedPrecondition, without details. InvalidArgument past the limits on tests and depth.
  absl::StatusOr<std::shared_ptr<const Selection>> Get(Filter filter);

 private:
  // One that depends on `now` holds for a while, in microseconds since 1970.
  struct Known {
    std::shared_ptr<const Selection> selection;
    int64_t since = std::numeric_limits<int64_t>::min();
    int64_t until = std::numeric_limits<int64_t>::max();
  };

  absl::StatusOr<Known> Find(Filter filter, int64_t now);
  absl::StatusOr<Known> Compute(Filter filter, int64_t now);

  const Snapshot& snapshot_;
  std::mutex mutex_;
  std::map<std::string, Known> known_;
  size_t bytes_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FILTER_SELECTION_CACHE_H_
