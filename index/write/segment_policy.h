#ifndef DOCSIM_INDEX_WRITE_SEGMENT_POLICY_H_
#define DOCSIM_INDEX_WRITE_SEGMENT_POLICY_H_

#include <cstdint>
#include <span>
#include <vector>

#include "base/ids.h"
#include "base/memory_budget.h"
#include "index/format/keys.h"

namespace docsim {

// A segment ends at whichever comes first. The last two bound a writer's memory.
struct SegmentLimits {
  uint32_t documents = kMaxSegmentSize;
  uint64_t postings = 16 << 20;
  uint64_t bytes = 192 << 20;

  // These limits, lowered until a writer fits its budget.
  SegmentLimits Within(const MemoryBudget& budget) const;

  // How many keys of ValueColumns may be large.
  size_t LargeKeys() const;

  // 1 for a segment at a limit, none of it removed.
  double Fullness(const SegmentEntry& segment) const;
};

// The segments to rewrite together after a commit's changes. With `thorough`, all that hold removed
// documents, have room for more, or are not packed tightly.
std::vector<SegmentEntry> ChooseMerge(std::span<const SegmentEntry> segments,
                                      const SegmentLimits& limits, bool thorough);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_SEGMENT_POLICY_H_
