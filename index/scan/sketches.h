#ifndef DOCSIM_INDEX_SCAN_SKETCHES_H_
#define DOCSIM_INDEX_SCAN_SKETCHES_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/ids.h"
#include "base/prefetch.h"
#include "base/zeroed_array.h"

namespace docsim {

// A few bytes for each of many vectors, which bound their cosines. Terms are hashed into groups,
// and a byte is the norm of one group of the unit vector, rounded up. By Cauchy and Schwarz, the
// dot product of two sketches is at least that of their vectors.
class Sketches {
 public:
  static constexpr size_t kLeastWidth = 64;
  static constexpr size_t kMostWidth = 1024;

  // `width` is a power of two.
  Sketches(size_t count, size_t width) : width_(width), bytes_(count * width, Touch::kWholly) {}

  size_t width() const { return width_; }

  // `square` may be more than the weights give, if terms that no other vector has are left out.
  // Threads may set different places at once.
  void Set(uint32_t place, std::span<const TermId> terms, std::span<const double> weights,
           double square);

  void Fetch(uint32_t place) const { Prefetch(&bytes_[place * width_], width_); }

  // Of at most 64 `others`, a bit for each whose cosine with `place` may be `least` or more.
  uint64_t MayReach(uint32_t place, std::span<const uint32_t> others, double least) const;

 private:
  size_t width_;
  ZeroedArray<uint8_t> bytes_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCAN_SKETCHES_H_
