#include "index/format/arrivals.h"

#include <numeric>

#include "docsim/status_macros.h"

namespace docsim {

uint64_t NextArrival(const proto::Commit& commit) {
  if (commit.arrivals() != 0) return commit.arrivals();
  uint64_t stored = 0;
  for (const SegmentEntry& entry : commit.segments()) stored += entry.size();
  return stored;
}

std::vector<SegmentEntry> EntriesWithArrivals(const proto::Commit& commit) {
  std::vector<SegmentEntry> entries(commit.segments().begin(), commit.segments().end());
  if (commit.arrivals() != 0) return entries;
  uint64_t next = 0;
  for (SegmentEntry& entry : entries) {
    entry.set_first_arrival(next);
    next += entry.size();
  }
  return entries;
}

absl::StatusOr<std::vector<uint64_t>> LoadArrivals(const SegmentReader& reader,
                                                   const SegmentEntry& entry) {
  std::vector<uint64_t> arrivals(entry.size());
  std::iota(arrivals.begin(), arrivals.end(), entry.first_arrival());
  if (!entry.lists_arrivals()) return arrivals;
  ASSIGN_OR_RETURN(arrivals, reader.LoadColumn<uint64_t>(SegmentPart::kArrivals));
  if (arrivals.size() != entry.size()) return NotOnItsPage();
  return arrivals;
}

}  // namespace docsim
