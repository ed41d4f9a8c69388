#include "index/snapshot/members.h"

#include <algorithm>

#include "base/parallel.h"
#include "docsim/status_macros.h"
#include "index/format/segment_reader.h"

namespace docsim {

Members::Members(const Snapshot& snapshot, const DocSets& sets)
    : snapshot_(&snapshot), documents_(MembersOf(sets)), places_(sets.size()) {
  for (uint32_t place = size(); place-- > 0;) {
    const auto [segment, number] = documents_[place];
    if (places_[segment].empty()) places_[segment].resize(number + size_t{1});
    places_[segment][number] = place;
  }
}

Members Members::OfTwoParts(size_t a, size_t b, size_t parts) const {
  DocSets sets(places_.size());
  for (const size_t part : {a, b}) {
    for (size_t place = size() * part / parts; place < size() * (part + 1) / parts; ++place)
      sets[documents_[place].segment].Insert(documents_[place].number);
  }
  return {*snapshot_, sets};
}

absl::Status Members::ForEachVector(
    const Work& work, absl::FunctionRef<absl::Status(uint32_t, SparseVector)> visit) const {
  return ParallelFor(blocks(), work, [&](size_t block) -> absl::Status {
    const size_t end = std::min((block + 1) * kBlock, size());
    for (size_t place = block * kBlock; place < end;) {
      const uint32_t segment = documents_[place].segment;
      ASSIGN_OR_RETURN(SegmentReader reader, snapshot_->OpenReader(segment));
      for (; place < end && documents_[place].segment == segment; ++place) {
        ASSIGN_OR_RETURN(const SparseVector vector, reader.ReadVector(documents_[place].number));
        RETURN_IF_ERROR(visit(place, vector));
      }
    }
    return absl::OkStatus();
  });
}

}  // namespace docsim
