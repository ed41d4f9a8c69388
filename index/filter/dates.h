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

// The date that one key gives each of some documents: the latest, if it gives several.
class Dates {
 public:
  // Nothing of a document outside `shown` counts. NotFound for a key that the index never held, and
  // InvalidArgument if it has values and none is a date.
  static absl::StatusOr<Dates> Read(const Snapshot& snapshot, const std::string& key,
                                    const DocSets& shown);

  // In microseconds since 1970. A document without one has the oldest.
  std::span<const int64_t> In(uint32_t segment) const { return micros_[segment]; }
  bool IsDated(DocRef document) const { return Has(dated_, document); }

  // For the scan: the same in microseconds after `origin`, rounded up, and padded to whole chunks.
  const float* Rounded(uint32_t segment) const { return rounded_[segment].data(); }
  int64_t origin() const { return origin_; }

  // If some values are no dates.
  const std::optional<std::string>& warning() const { return warning_; }

 private:
  std::vector<std::vector<int64_t>> micros_;
  std::vector<std::vector<float>> rounded_;
  int64_t origin_ = 0;
  DocSets dated_;
  std::optional<std::string> warning_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FILTER_DATES_H_
