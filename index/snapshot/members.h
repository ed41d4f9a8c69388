#ifndef DOCSIM_INDEX_SNAPSHOT_MEMBERS_H_
#define DOCSIM_INDEX_SNAPSHOT_MEMBERS_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "docsim/work.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"
#include "index/text/term_vector.h"

namespace docsim {

// Some documents of a snapshot, numbered by their place in the stored order.
class Members {
 public:
  // The snapshot must outlive this.
  Members(const Snapshot& snapshot, const DocSets& sets);

  // Those of parts `a` and `b`, of so many equal ones.
  Members OfTwoParts(size_t a, size_t b, size_t parts) const;

  size_t size() const { return documents_.size(); }
  DocRef operator[](size_t place) const { return documents_[place]; }
  uint32_t PlaceOf(DocRef member) const { return places_[member.segment][member.number]; }

  // Reads every vector past the caches, on several threads. One thread takes a whole block of
  // places, in order.
  static constexpr size_t kBlock = 2048;
  size_t blocks() const { return (size() + kBlock - 1) / kBlock; }
  absl::Status ForEachVector(
      const Work& work, absl::FunctionRef<absl::Status(uint32_t place, SparseVector)> visit) const;

 private:
  const Snapshot* snapshot_;
  std::vector<DocRef> documents_;
  std::vector<std::vector<uint32_t>> places_;  // by segment and number
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_MEMBERS_H_
