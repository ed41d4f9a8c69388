#include "index/text/count_ids.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/ids.h"
#include "base/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/text/count_ids.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace docsim::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Sets ranks[i] to the number of ids below ids[i]. Quadratic but free of branches, it beats every
// other sort on a short document. Both arrays need room for 32 more. False if the document is long.
bool Rank(const uint32_t* term_ids, size_t size, uint32_t* out) {
  const hn::CappedTag<int32_t, 16> d;
  const size_t lanes = hn::Lanes(d);
  if (size > 24 * lanes) return false;
  const auto* ids = reinterpret_cast<const int32_t*>(term_ids);
  auto* ranks = reinterpret_cast<int32_t*>(out);
  const auto add_if_below = [&](auto rank, auto other, auto ours) HWY_ATTR {
#if HWY_TARGET == HWY_AVX3
    return hn::IfThenElse(hn::Lt(other, ours), hn::Add(rank, hn::Set(d, 1)), rank);
#else
    return hn::Sub(rank, hn::VecFromMask(d, hn::Lt(other, ours)));
#endif
  };
  for (size_t i = 0; i < size; i += 2 * lanes) {
    const auto first = hn::LoadU(d, ids + i);
    const auto second = hn::LoadU(d, ids + i + lanes);
    auto first_ranks = hn::Zero(d);
    auto second_ranks = hn::Zero(d);
    for (size_t j = 0; j < size; ++j) {
      const auto other = hn::Set(d, ids[j]);
      first_ranks = add_if_below(first_ranks, other, first);
      second_ranks = add_if_below(second_ranks, other, second);
    }
    hn::StoreU(first_ranks, d, ranks + i);
    hn::StoreU(second_ranks, d, ranks + i + lanes);
  }
  return true;
}

}  // namespace docsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace docsim {
namespace {

constexpr size_t kPadding = 32;

void RadixSort(std::vector<uint32_t>& ids, std::vector<uint32_t>& scratch) {
  constexpr int kMostBits = 10;
  const auto width = static_cast<int>(std::bit_width(std::ranges::max(ids) | 1));
  const int passes = (width + kMostBits - 1) / kMostBits;
  const int bits = (width + passes - 1) / passes;
  const uint32_t mask = (1U << bits) - 1;
  scratch.resize(ids.size());
  std::array<uint32_t, 1 << kMostBits> places;
  for (int shift = 0; shift < width; shift += bits) {
    std::fill_n(places.begin(), mask + 1, 0);
    for (const uint32_t id : ids) ++places[id >> shift & mask];
    std::exclusive_scan(places.begin(), places.begin() + mask + 1, places.begin(), 0U);
    for (const uint32_t id : ids) scratch[places[id >> shift & mask]++] = id;
    ids.swap(scratch);
  }
}

}  // namespace

void CountIds(std::vector<uint32_t>& ids, std::vector<uint32_t>& scratch, Vectors& out) {
  static const auto rank = DOCSIM_DISPATCH(Rank);
  const size_t size = ids.size();
  const size_t start = out.terms.size();
  out.terms.resize(start + size + 1);
  out.counts.resize(start + size + 1);
  TermId* terms = out.terms.data() + start;
  uint32_t* counts = out.counts.data() + start;
  size_t distinct = 0;

  ids.resize(size + kPadding);
  scratch.resize(size + kPadding);
  if (rank(ids.data(), size, scratch.data())) {
    // Equal ids share a rank, and leave the next places empty.
    for (size_t i = 0; i < size; ++i) {
      terms[scratch[i]] = TermId{ids[i]};
      ++counts[scratch[i]];
    }
    for (size_t i = 0; i < size; ++i) {
      const uint32_t count = counts[i];
      terms[distinct] = terms[i];
      counts[distinct] = count;
      distinct += count != 0;
    }
  } else {
    ids.resize(size);
    RadixSort(ids, scratch);
    ids.push_back(UINT32_MAX);
    uint32_t run = 0;
    for (size_t i = 0; i < size; ++i) {
      const bool last = ids[i] != ids[i + 1];
      terms[distinct] = TermId{ids[i]};
      counts[distinct] = ++run;
      run *= !last;
      distinct += last;
    }
  }
  out.terms.resize(start + distinct);
  out.counts.resize(start + distinct);
  out.starts.push_back(start + distinct);
}

}  // namespace docsim
#endif  // HWY_ONCE
