#ifndef DOCSIM_INDEX_SEARCH_SELECTION_H_
#define DOCSIM_INDEX_SEARCH_SELECTION_H_

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/condition.h"
#include "index/search/condition_evaluator.h"
#include "index/store/types.h"

namespace docsim {

// A document of one commit. The order is the stored order.
struct DocRef {
  uint32_t segment = 0;  // its place in the commit
  DocNumber number = 0;

  auto operator<=>(const DocRef&) const = default;
};

// As in SearchOptions.
struct Filter {
  std::span<const Condition> where;
  std::span<const Condition> scope;
  bool labelled = false;
};

// The documents of a commit that pass a filter.
struct Selection {
  Documents members;
  Documents eligible;  // the members that have terms; covers the kernel's whole chunks
  std::vector<std::string> warnings;  // about `where`

  std::vector<DocRef> Members() const;
};

// The selections that one commit's queries asked for. Safe to share between threads.
class Selections {
 public:
  // Errors are those of ConditionEvaluator::Select.
  absl::StatusOr<std::shared_ptr<const Selection>> Get(const CommitView& view, Filter filter);

 private:
  // One that depends on `now` holds for a while, in microseconds since 1970.
  struct Known {
    std::shared_ptr<const Selection> selection;
    int64_t since = std::numeric_limits<int64_t>::min();
    int64_t until = std::numeric_limits<int64_t>::max();
  };

  absl::StatusOr<Known> Find(const CommitView& view, Filter filter, int64_t now);
  absl::StatusOr<Known> Compute(const CommitView& view, Filter filter, int64_t now);

  std::mutex mutex_;
  std::map<std::string, Known> known_;
  size_t bytes_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_SELECTION_H_
