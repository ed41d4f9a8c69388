#include "index/scan/sketches.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>

#include "base/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/scan/sketches.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace docsim::HWY_NAMESPACE {

// The compiler makes vector code of these loops, for each target.

template <size_t kWidth>
uint64_t ReachingOfWidth(const uint8_t* sketches, size_t place, std::span<const uint32_t> others,
                         int32_t least) {
  std::array<int16_t, kWidth> ours;
  std::copy_n(sketches + place * kWidth, kWidth, ours.begin());
  uint64_t bits = 0;
  for (size_t i = 0; i < others.size(); ++i) {
    const uint8_t* const theirs = sketches + others[i] * kWidth;
    int32_t dot = 0;
    for (size_t j = 0; j < kWidth; ++j) dot += ours[j] * int16_t{theirs[j]};
    bits |= uint64_t{dot >= least} << i;
  }
  return bits;
}

uint64_t Reaching(const uint8_t* sketches, size_t width, size_t place,
                  std::span<const uint32_t> others, int32_t least) {
  constexpr std::array kOfWidth = {ReachingOfWidth<64>, ReachingOfWidth<128>, ReachingOfWidth<256>,
                                   ReachingOfWidth<512>, ReachingOfWidth<1024>};
  return kOfWidth[std::countr_zero(width / Sketches::kLeastWidth)](sketches, place, others, least);
}

void RootsRoundedUp(const double* __restrict squares, size_t width, double scale,
                    uint8_t* __restrict out) {
  for (size_t i = 0; i < width; ++i) {
    const float root = std::sqrt(static_cast<float>(squares[i] * scale));
    out[i] = std::min(static_cast<int32_t>(root) + (root > 0 ? 1 : 0), 255);
  }
}

}  // namespace docsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace docsim {
namespace {

constexpr double kSquaredUnit = 255 * 255;

}  // namespace

void Sketches::Set(uint32_t place, std::span<const TermId> terms, std::span<const double> weights,
                   double square) {
  static const auto roots = DOCSIM_DISPATCH(RootsRoundedUp);
  constexpr uint32_t kGoldenRatio = 0x9e3779b1;
  constexpr double kSlack = 1 + 1e-5;  // for the rounding of floats
  std::array<double, kMostWidth> squares;
  std::fill_n(squares.begin(), width_, 0);
  const int shift = 32 - std::countr_zero(width_);
  for (size_t i = 0; i < terms.size(); ++i)
    squares[terms[i] * kGoldenRatio >> shift] += weights[i] * weights[i];
  roots(squares.data(), width_, kSlack * kSquaredUnit / square, &bytes_[place * width_]);
}

uint64_t Sketches::MayReach(uint32_t place, std::span<const uint32_t> others, double least) const {
  static const auto reaching = DOCSIM_DISPATCH(Reaching);
  assert(others.size() <= 64);
  return reaching(bytes_.data(), width_, place, others, static_cast<int32_t>(least * kSquaredUnit));
}

}  // namespace docsim
#endif  // HWY_ONCE
