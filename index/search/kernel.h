#ifndef DOCSIM_INDEX_SEARCH_KERNEL_H_
#define DOCSIM_INDEX_SEARCH_KERNEL_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "index/store/list_page.h"
#include "index/store/weights.h"

// The scan of one segment. It turns a query into a "key" for each document, which rises with an
// upper bound on the document's score, and knows nothing of storage or of exact scores.

namespace docsim {

// Documents are scanned in chunks, each with kLanes maxima: lane i covers documents i, i + 16, ...
inline constexpr uint32_t kChunk = 256;
inline constexpr uint32_t kLanes = 16;

constexpr uint32_t ChunksFor(uint32_t documents) { return (documents + kChunk - 1) / kChunk; }

// A plane holds two bits for each document, in kChunk / 4 bytes a chunk. Document 64 f + 16 r + i
// of a chunk has field f of byte 4 i + r, so that masks and shifts alone bring documents into
// order.
inline constexpr uint32_t kPlaneBytesPerChunk = kChunk / 4;

inline void SetInPlane(uint8_t* plane, uint32_t document, uint32_t bits) {
  plane[document / kChunk * kPlaneBytesPerChunk + document % 16 * 4 + document / 16 % 4] |=
      bits << (document / 64 % 4 * 2);
}

// Whether this processor's kernel reads planes.
bool KernelReadsPlanes();

// Adds table[low + 4 * high] units to each document.
struct PlanePair {
  std::array<uint8_t, 16> table;
  const uint8_t* low;
  const uint8_t* high;
};

// Pairs come in bunches of this many, whose tables must add up to at most 255,
inline constexpr size_t kPairsPerBunch = 4;
// so that this many fit 16 bits.
inline constexpr size_t kMostPairs = 257 * kPairsPerBunch;

// With dot = gain * (sum + unit * units from planes), and x the document's entry in a column:
enum class KeyKind {
  kSum,         // dot, also where the document is not eligible; to carry on in another pass
  kProduct,     // dot * x + offset
  kDifference,  // dot - x + offset
  kJaccard,     // s / (query_size + x - s), where s = min(dot + offset, x)
};

struct KeyPass {
  KeyKind kind = KeyKind::kSum;
  std::span<const PlanePair> pairs;
  float unit = 0;
  float gain = 1;
  float offset = 0;
  float query_size = 0;
  uint32_t chunks = 0;
  // Each of these covers whole chunks.
  const float* column = nullptr;
  const uint64_t* eligible = nullptr;  // any other document gets a key of minus infinity
  float* sums = nullptr;               // aligned; replaced by the keys
  float* maxima = nullptr;             // aligned
};

// For each document of the list below `end`, adds weight * count_weight(count) to its sum.
void AddList(const List& list, float weight, const CountWeight& count_weight, uint32_t end,
             float* sums);

void ComputeKeys(const KeyPass& pass);

struct Candidate {
  float key;
  uint32_t number;
};

// In place of ComputeKeys for a few short lists, no planes, and kProduct or kJaccard: appends the
// list's documents whose key reaches `floor`, and sets their sums back to 0, so none comes twice.
void CollectListed(const KeyPass& pass, const List& list, float floor, std::vector<Candidate>& out);

// Appends the documents with low <= key < high.
void CollectBetween(const float* keys, const float* maxima, uint32_t chunks, float low, float high,
                    std::vector<Candidate>& out);

// Appends the documents whose key reaches their own floor.
void CollectAboveFloors(const float* keys, const float* floors, uint32_t chunks,
                        std::vector<Candidate>& out);

// A key that at least `count` documents reach, and few more; minus infinity if it cannot tell.
float GuessFloor(const float* maxima, uint32_t chunks, size_t count, std::vector<float>& scratch);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_KERNEL_H_
