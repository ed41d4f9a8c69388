#ifndef DOCSIM_INDEX_FILTER_DATES_H_
#define DOCSIM_INDEX_FILTER_DATES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

// The date that one key gives each document of a commit: the latest, if it gives several.
class Dates {
 public:
  // NotFound, with suggestions from `shown`, for a key that the index never held.
  static absl::StatusOr<Dates> Read(const Snapshot& snapshot, const std::string& key,
                                    const DocSets& shown);

  // In microseconds since 1970. A document without one has the oldest.
  std::span<const int64_t> In(uint32_t segment) const { return micros_[segment]; }
  bool IsDated(DocRef document) const { return Has(dated_, document); }

  // A warning if some values of `shown` are no dates, and InvalidArgument if none is one.
  absl::StatusOr<std::optional<std::string>> Doubt(const Snapshot& snapshot,
                                                   const DocSets& shown) const;

  const std::string& key() const { return key_; }
  size_t segments() const { return micros_.size(); }

 private:
  std::string key_;
  std::vector<std::vector<int64_t>> micros_;
  DocSets dated_;
  DocSets unread_;  // empty if there are none
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FILTER_DATES_H_
