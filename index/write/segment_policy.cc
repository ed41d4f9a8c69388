#include "index/write/segment_policy.h"

#include <algorithm>

namespace docsim {
namespace {

// A segment absorbs the smaller ones once they reach this share of it. Sizes therefore fall
// steeply, which keeps segments few, and a document is rewritten a bounded number of times.
constexpr double kAbsorbedShare = 1.0 / 16;
constexpr double kFullEnough = 0.5;
constexpr double kMostRemoved = 0.2;

}  // namespace

double SegmentLimits::Fullness(const SegmentEntry& segment) const {
  if (segment.size() == 0) return 0;
  const auto share = [](uint64_t part, uint64_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  return share(segment.size() - segment.removed(), segment.size()) *
         std::max({share(segment.size(), documents), share(segment.postings(), postings),
                   share(segment.bytes(), bytes)});
}

std::vector<SegmentId> ChooseMerge(std::span<const SegmentEntry> segments,
                                   const SegmentLimits& limits, bool thorough) {
  std::vector<const SegmentEntry*> wasteful;
  std::vector<const SegmentEntry*> roomy;
  double total = 0;
  for (const SegmentEntry& segment : segments) {
    if (segment.removed() > (thorough ? 0 : kMostRemoved * segment.size())) {
      wasteful.push_back(&segment);
      total += limits.Fullness(segment);
    } else if (limits.Fullness(segment) < (thorough ? 1 : kFullEnough)) {
      roomy.push_back(&segment);
    }
  }
  std::ranges::sort(roomy, {}, [&](const SegmentEntry* entry) { return limits.Fullness(*entry); });
  size_t taken = 0;
  for (size_t i = 0; i < roomy.size(); ++i) {
    const double fullness = limits.Fullness(*roomy[i]);
    if (total > 0 && (thorough || total >= kAbsorbedShare * fullness)) taken = i + 1;
    total += fullness;
  }

  // In stored order, which a merge keeps.
  wasteful.insert(wasteful.end(), roomy.begin(), roomy.begin() + static_cast<ptrdiff_t>(taken));
  std::ranges::sort(wasteful);
  std::vector<SegmentId> chosen;
  chosen.reserve(wasteful.size());
  for (const SegmentEntry* segment : wasteful) chosen.push_back(SegmentId{segment->id()});
  return chosen;
}

}  // namespace docsim
