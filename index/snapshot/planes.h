#ifndef DOCSIM_INDEX_SNAPSHOT_PLANES_H_
#define DOCSIM_INDEX_SNAPSHOT_PLANES_H_

#include <cassert>
#include <cstdint>

#include "base/ids.h"

namespace docsim {

// Documents are scanned in chunks, and what the scan reads is padded to whole ones.
inline constexpr uint32_t kChunk = 256;
constexpr uint32_t ChunksFor(uint32_t documents) { return (documents + kChunk - 1) / kChunk; }

// A plane holds two bits of a term's count for each document. Within a chunk, they lie so that
// masks and shifts alone bring the documents into order:
//
//   byte          0    1    2    3  |  4    5    6    7  | ... |  60   61   62   63
//   bits 0, 1     0   16   32   48  |  1   17   33   49  | ... |  15   31   47   63
//   bits 2, 3    64   80   96  112  | 65   81   97  113  | ... |  79   95  111  127
//   bits 4, 5   128  144  160  176  |129  145  161  177  | ... | 143  159  175  191
//   bits 6, 7   192  208  224  240  |193  209  225  241  | ... | 207  223  239  255
inline constexpr uint32_t kPlaneBytesPerChunk = kChunk / 4;
inline void SetInPlane(uint8_t* plane, DocNumber document, uint32_t bits) {
  assert(bits < 4);
  plane[document / kChunk * kPlaneBytesPerChunk + document % 16 * 4 + document / 16 % 4] |=
      bits << (document / 64 % 4 * 2);
}

// A frequent term's counts: up to 3 in `low`, or up to 15 with `high`.
struct Planes {
  const uint8_t* low = nullptr;
  const uint8_t* high = nullptr;

  // Calls visit(document, count) for every document of the first `chunks`, also for a count of 0.
  template <typename Visit>
  void ForEach(uint32_t chunks, Visit visit) const {
    for (uint32_t byte = 0; byte < chunks * kPlaneBytesPerChunk; ++byte) {
      const uint32_t lows = low[byte];
      const uint32_t highs = high != nullptr ? high[byte] : 0;
      const uint32_t first = byte / kPlaneBytesPerChunk * kChunk + byte % 4 * 16 + byte / 4 % 16;
      for (uint32_t pair = 0; pair < 4; ++pair)
        visit(first + 64 * pair, (lows >> 2 * pair & 3) | (highs >> 2 * pair & 3) << 2);
    }
  }
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_PLANES_H_
