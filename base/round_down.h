#ifndef DOCSIM_BASE_ROUND_DOWN_H_
#define DOCSIM_BASE_ROUND_DOWN_H_

#include <bit>
#include <cmath>
#include <cstdint>

namespace docsim {

// The largest float that is at most `value`.
inline float RoundDown(double value) {
  const auto nearest = static_cast<float>(value);
  // Neighbouring floats have neighbouring bits; a negative one grows as they do.
  const int32_t step = nearest > value ? (std::signbit(nearest) ? 1 : -1) : 0;
  return std::bit_cast<float>(std::bit_cast<int32_t>(nearest) + step);
}

}  // namespace docsim

#endif  // DOCSIM_BASE_ROUND_DOWN_H_
