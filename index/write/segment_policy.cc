#include "index/write/segment_policy.h"

#include <algorithm>

namespace docsim {
namespace {

// A segment absorbs the smaller ones once they reach this share of it. Sizes therefore fall
// steeply, which keeps segments few, and a document is rewritten a bounded number of times.
constexpr double kAbsorbedShare = 1.0 / 64;
// One this small absorbs anything: rewriting it costs less than the commit does.
constexpr double kTiny = 1.0 / 200;
constexpr double kFullEnough = 0.5;
constexpr double kMostRemoved = 0.2;

double Share(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

double RemovedShare(const SegmentEntry& segment) {
  return std::max(Share(segment.removed(), segment.size()),
                  Share(segment.removed_bytes(), segment.bytes()));
}

}  // namespace

SegmentLimits SegmentLimits::Within(const MemoryBudget& budget) const {
  // A posting waits as a part of a vector's page, and twice on its way into a list. Of the bytes,
  // only fields and names wait.
  constexpr uint64_t kBytesPerPosting = 12;
  const uint64_t for_each = budget.segments() / 2;
  return {documents, std::min(postings, for_each / kBytesPerPosting), std::min(bytes, for_each)};
}

size_t SegmentLimits::LargeKeys() const {
  // Each takes up to 12 MiB while its segment is built.
  return std::min<size_t>(bytes / (32 << 20), 4);
}

double SegmentLimits::Fullness(const SegmentEntry& segment) const {
  const uint64_t live_bytes = segment.bytes() - segment.removed_bytes();
  return std::max({Share(segment.size() - segment.removed(), documents), Share(live_bytes, bytes),
                   Share(segment.postings(), postings) * Share(live_bytes, segment.bytes())});
}

std::vector<SegmentEntry> ChooseMerge(std::span<const SegmentEntry> segments,
                                      const SegmentLimits& limits, bool thorough) {
  std::vector<const SegmentEntry*> wasteful;
  std::vector<const SegmentEntry*> roomy;
  double total = 0;
  for (const SegmentEntry& segment : segments) {
    if (RemovedShare(segment) > (thorough ? 0 : kMostRemoved) ||
        (thorough && !segment.is_tight())) {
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
    if (total > 0 && (thorough || fullness < kTiny || total >= kAbsorbedShare * fullness))
      taken = i + 1;
    total += fullness;
  }

  // In stored order, which a merge keeps.
  wasteful.insert(wasteful.end(), roomy.begin(), roomy.begin() + static_cast<ptrdiff_t>(taken));
  std::ranges::sort(wasteful);
  std::vector<SegmentEntry> chosen;
  chosen.reserve(wasteful.size());
  for (const SegmentEntry* segment : wasteful) chosen.push_back(*segment);
  return chosen;
}

}  // namespace docsim
