#ifndef DOCSIM_INDEX_SCAN_KERNEL_H_
#define DOCSIM_INDEX_SCAN_KERNEL_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/ids.h"
#include "index/format/posting_page.h"
#include "index/scoring/bound.h"
#include "index/scoring/weighting.h"

// The scan of one segment. It gives each document a bound on its value (scoring/bound.h), and knows
// nothing of storage or of exact values.

namespace docsim {

// Each chunk has this many maxima of its bounds: lane i covers its documents i, i + 16, ...
inline constexpr uint32_t kLanes = 16;

// Whether this processor's kernel reads planes.
bool KernelReadsPlanes();

// Adds table[low + 4 * high] units to each document.
struct PlanePair {
  std::array<uint8_t, 16> table;
  const uint8_t* low;
  const uint8_t* high;
};

// The units of a group of pairs are summed in one byte, so their tables must add up to at most 255,
inline constexpr size_t kPairsPerGroup = 4;
// and then this many fit 16 bits.
inline constexpr size_t kMostPairs = 257 * kPairsPerGroup;

// A document keeps half / (half + max(0, now - date)) of its bound.
struct Aging {
  const float* dates = nullptr;  // rounded up, for whole chunks; null if age does not count
  float now = 0;                 // rounded down
  float half = 0;
};

// A document's dot product is its sum, plus `unit` times its units from the planes.
struct BoundPass {
  BoundFormula formula;
  std::span<const PlanePair> pairs;  // a multiple of kPairsPerGroup, and at most kMostPairs
  float unit = 0;
  uint32_t chunks = 0;

  // Each of these covers whole chunks.
  const float* norms = nullptr;        // as NormFormOf says
  const uint64_t* eligible = nullptr;  // any other document gets a bound of minus infinity
  float* sums = nullptr;               // aligned; replaced by the bounds
  float* maxima = nullptr;             // aligned

  // With `aging`, a bound below `floor` becomes 0, and any other is lowered by its document's age.
  Aging aging;
  float floor = 0;
};

// Adds weight * weighting.OfCount(count) to the sum of each listed document below `end`.
void AddList(const PostingList& list, float weight, const TermWeights& weighting, uint32_t end,
             float* sums);

// Only adds the planes to the sums, for a query with more pairs than one pass takes.
void AddPlanesToSums(const BoundPass& pass);

void ComputeBounds(const BoundPass& pass);

struct Candidate {
  float bound;
  DocNumber number;
};

// In place of ComputeBounds for a few short lists and no planes: appends the list's documents whose
// bound reaches the floor, and sets their sums back to 0, so that none comes twice.
void CollectListed(const BoundPass& pass, const PostingList& list, std::vector<Candidate>& out);

// Appends the documents with low <= bound < high.
void CollectBetween(const float* bounds, const float* maxima, uint32_t chunks, float low,
                    float high, std::vector<Candidate>& out);

// Appends the documents whose bound reaches their own threshold.
void CollectAboveThresholds(const float* bounds, const float* thresholds, uint32_t chunks,
                            std::vector<Candidate>& out);

// A bound that at least `count` documents reach, and few more; minus infinity if it cannot tell.
float GuessThreshold(const float* maxima, uint32_t chunks, size_t count,
                     std::vector<float>& scratch);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCAN_KERNEL_H_
