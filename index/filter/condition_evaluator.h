#ifndef DOCSIM_INDEX_FILTER_CONDITION_EVALUATOR_H_
#define DOCSIM_INDEX_FILTER_CONDITION_EVALUATOR_H_

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/condition.h"
#include "index/filter/value_test.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

// Finds the documents of one commit that meet conditions.
class ConditionEvaluator {
 public:
  // Only the documents of `candidates` are judged, and only they show in messages. `now` is in
  // microseconds since 1970.
  ConditionEvaluator(const Snapshot& snapshot, const DocSets& candidates, int64_t now)
      : snapshot_(snapshot), candidates_(candidates), now_(now) {}

  // NotFound for a key that the index never held; InvalidArgument if a test can read no value.
  absl::StatusOr<DocSets> Select(const Condition& condition);

  // Of all that was selected so far.
  const std::vector<std::string>& warnings() const { return warnings_; }
  // Whether it depends on `now`, and the microseconds for which it is sure to stand.
  bool depends_on_now() const { return depends_on_now_; }
  int64_t stable_for() const { return stable_for_; }

 private:
  // The documents for which a condition is true, and false. For the rest it is unknown.
  struct Outcome {
    DocSets met;
    DocSets failed;
  };

  // How a test's values could be read.
  struct Reading {
    bool any_read = false;
    uint64_t unread = 0;
    std::string example;  // of those
  };

  absl::StatusOr<Outcome> Evaluate(const Condition& condition);
  absl::StatusOr<Outcome> Join(std::span<const Condition> parts, bool is_and);
  absl::StatusOr<Outcome> Test(const Condition& condition);
  absl::Status TestSegment(uint32_t segment, const std::string& key, const ValueTest& test,
                           Outcome& outcome, Reading& reading);
  absl::Status Report(const Condition& condition, const ValueTest& test, const Reading& reading);

  const Snapshot& snapshot_;
  const DocSets& candidates_;
  const int64_t now_;
  std::vector<std::string> warnings_;
  bool depends_on_now_ = false;
  int64_t stable_for_ = std::numeric_limits<int64_t>::max();
};

// NotFound, with suggestions from the documents of `candidates`, unless the index has ever held
// `key`.
absl::Status RequireField(const Snapshot& snapshot, const std::string& key,
                          const DocSets& candidates);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FILTER_CONDITION_EVALUATOR_H_
