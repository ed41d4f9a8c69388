#include "index/scan/kernel.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>
#include <functional>
#include <utility>

#include "base/prefetch.h"
#include "base/simd.h"
#include "index/snapshot/planes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/scan/kernel.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace docsim::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kLanes>;
using Ints = hn::Rebind<int32_t, Floats>;
using FloatVector = hn::Vec<Floats>;

alignas(64) constexpr int32_t kLaneBits[kLanes] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                   256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

static_assert(HWY_TARGET != HWY_EMU128, "emulated planes are slower than lists");
bool ReadsPlanes() { return HWY_TARGET != HWY_SCALAR; }

template <BoundForm kForm, typename Tag>
struct BoundEvaluator {
  using Vector = hn::Vec<Tag>;

  HWY_INLINE explicit BoundEvaluator(const BoundFormula& formula)
      : gain(hn::Set(Tag(), formula.gain)),
        offset(hn::Set(Tag(), formula.offset)),
        query_size(hn::Set(Tag(), formula.query_size)),
        rest_weight(hn::Set(Tag(), formula.rest_weight)) {}

  HWY_INLINE Vector operator()(Vector dot, Vector norm_term) const {
    if constexpr (kForm == BoundForm::kProduct)
      return hn::MulAdd(hn::Mul(dot, gain), norm_term, offset);
    const auto shifted = hn::MulAdd(dot, gain, offset);
    if constexpr (kForm == BoundForm::kDifference) return hn::Sub(shifted, norm_term);
    const auto shared = hn::Min(shifted, norm_term);
    return hn::Div(shared, hn::MulAdd(rest_weight, hn::Sub(norm_term, shared), query_size));
  }

  Vector gain, offset, query_size, rest_weight;
};

template <typename Tag>
struct AgeEvaluator {
  using Vector = hn::Vec<Tag>;

  // The last factor covers five roundings of 2^-24 each.
  HWY_INLINE explicit AgeEvaluator(const Aging& aging)
      : now(hn::Set(Tag(), aging.now)),
        half(hn::Set(Tag(), aging.half)),
        raised_half(hn::Set(Tag(), aging.half * (1 + 0x1p-20F))) {}

  HWY_INLINE Vector operator()(Vector bound, Vector date) const {
    const auto age = hn::Max(hn::Sub(now, date), hn::Zero(Tag()));
    return hn::Mul(bound, hn::Div(raised_half, hn::Add(half, age)));
  }

  Vector now, half, raised_half;
};

// Adds the units of some documents of one chunk to their sums. A `row` is a run of kLanes
// documents.
class SumWriter {
 public:
  HWY_INLINE SumWriter(const BoundPass& pass, uint32_t chunk, size_t lane)
      : sums_(pass.sums + chunk * kChunk + lane), unit_(hn::Set(d_, pass.unit)) {}

  HWY_INLINE void Write(size_t row, FloatVector units) { Store(row, Dot(row, units)); }

 protected:
  HWY_INLINE FloatVector Dot(size_t row, FloatVector units) const {
    return hn::MulAdd(units, unit_, hn::Load(d_, sums_ + row * kLanes));
  }
  HWY_INLINE void Store(size_t row, FloatVector values) {
    hn::Store(values, d_, sums_ + row * kLanes);
  }

  Floats d_;

 private:
  float* sums_;
  FloatVector unit_;
};

// The same, but replaces the sums by bounds, and keeps their maxima.
template <BoundForm kForm, bool kAges>
class BoundWriter : SumWriter {
 public:
  HWY_INLINE BoundWriter(const BoundPass& pass, uint32_t chunk, size_t lane)
      : SumWriter(pass, chunk, lane),
        norms_(pass.norms + chunk * kChunk + lane),
        dates_(kAges ? pass.aging.dates + chunk * kChunk + lane : nullptr),
        floor_(hn::Set(d_, pass.floor)),
        aged_(pass.aging),
        eligible_(reinterpret_cast<const char*>(pass.eligible) + chunk * kChunk / 8),
        lane_bits_(hn::Load(Ints(), kLaneBits + lane)),
        best_(hn::Set(d_, -INFINITY)),
        bound_of_(pass.formula) {}

  HWY_INLINE void Write(size_t row, FloatVector units) {
    uint16_t bits = 0;
    std::memcpy(&bits, eligible_ + row * sizeof bits, sizeof bits);
    const auto eligible = hn::RebindMask(d_, hn::TestBit(hn::Set(Ints(), bits), lane_bits_));
    auto bound = bound_of_(Dot(row, units), hn::LoadU(d_, norms_ + row * kLanes));
    if constexpr (kAges) {
      bound = hn::IfThenElseZero(hn::Ge(bound, floor_),
                                 aged_(bound, hn::LoadU(d_, dates_ + row * kLanes)));
    }
    bound = hn::IfThenElse(eligible, bound, hn::Set(d_, -INFINITY));
    Store(row, bound);
    best_ = hn::Max(best_, bound);
  }

  HWY_INLINE FloatVector best() const { return best_; }

 private:
  const float* norms_;
  const float* dates_;
  FloatVector floor_;
  AgeEvaluator<Floats> aged_;
  const char* eligible_;
  hn::Vec<Ints> lane_bits_;
  FloatVector best_;
  BoundEvaluator<kForm, Floats> bound_of_;
};

#if HWY_TARGET != HWY_SCALAR
using Bytes = hn::Repartition<uint8_t, Floats>;
using Words = hn::Repartition<uint16_t, Floats>;
using ByteVector = hn::Vec<Bytes>;

template <int kBits>
HWY_INLINE ByteVector ShiftWords(ByteVector bytes) {
  const auto words = hn::BitCast(Words(), bytes);
  if constexpr (kBits > 0) {
    return hn::BitCast(Bytes(), hn::ShiftLeft<kBits>(words));
  } else {
    return hn::BitCast(Bytes(), hn::ShiftRight<-kBits>(words));
  }
}

// Bits 0, 1, 4 and 5 of each byte from `a`, the rest from `b`. Before AVX-512, Highway's
// IfVecThenElse chooses whole bytes.
HWY_INLINE ByteVector Interleave(ByteVector a, ByteVector b) {
  return hn::Xor(b, hn::And(hn::Xor(a, b), hn::Set(Bytes(), 0x33)));
}

// The totals of one field of a plane's bytes, widened to 16 bits without a shuffle.
struct FieldTotals {
  hn::Vec<Words> all;  // even bytes + 256 * odd bytes, which may wrap
  hn::Vec<Words> odd;

  HWY_INLINE void Add(ByteVector bytes) {
    const auto words = hn::BitCast(Words(), bytes);
    all = hn::Add(all, words);
    odd = hn::Add(odd, hn::ShiftRight<8>(words));
  }

  template <typename Writer>
  HWY_INLINE void WriteRows(size_t first_row, Writer& writer) const {
    const hn::RebindToUnsigned<Ints> d;
    const auto evens = hn::BitCast(d, hn::Sub(all, hn::ShiftLeft<8>(odd)));
    const auto odds = hn::BitCast(d, odd);
    const auto low = hn::Set(d, 0xffff);
    writer.Write(first_row, hn::ConvertTo(Floats(), hn::BitCast(Ints(), hn::And(evens, low))));
    writer.Write(first_row + 1, hn::ConvertTo(Floats(), hn::BitCast(Ints(), hn::And(odds, low))));
    writer.Write(first_row + 2,
                 hn::ConvertTo(Floats(), hn::BitCast(Ints(), hn::ShiftRight<16>(evens))));
    writer.Write(first_row + 3,
                 hn::ConvertTo(Floats(), hn::BitCast(Ints(), hn::ShiftRight<16>(odds))));
  }
};

// The units of up to kPairsPerGroup pairs, for each of the four two-bit fields of a vector of
// bytes.
struct GroupUnits {
  ByteVector f0, f1, f2, f3;

  static HWY_INLINE GroupUnits Of(const PlanePair& pair, size_t at) {
    constexpr size_t kFetchAhead = 3 * kPlaneBytesPerChunk;  // too many streams for the processor
    __builtin_prefetch(pair.low + at + kFetchAhead);
    __builtin_prefetch(pair.high + at + kFetchAhead);
    const Bytes d;
    const auto table = hn::LoadDup128(d, pair.table.data());
    const auto low = hn::Load(d, pair.low + at);
    const auto high = hn::Load(d, pair.high + at);
    // Nibbles of (low, high): for fields 0 and 2, then for 1 and 3.
    const auto even = Interleave(low, ShiftWords<2>(high));
    const auto odd = Interleave(ShiftWords<-2>(low), high);
    const auto nibble = hn::Set(d, 0x0f);
    return {hn::TableLookupBytes(table, hn::And(even, nibble)),
            hn::TableLookupBytes(table, hn::And(odd, nibble)),
            hn::TableLookupBytes(table, hn::And(ShiftWords<-4>(even), nibble)),
            hn::TableLookupBytes(table, hn::And(ShiftWords<-4>(odd), nibble))};
  }

  HWY_INLINE GroupUnits Plus(const GroupUnits& b) const {
    return {hn::Add(f0, b.f0), hn::Add(f1, b.f1), hn::Add(f2, b.f2), hn::Add(f3, b.f3)};
  }
};

// One vector's worth of bytes, at `at`, from every plane.
template <typename Writer>
HWY_INLINE void AddPlanes(std::span<const PlanePair> pairs, size_t at, Writer& writer) {
  static_assert(kPairsPerGroup == 4);
  const FieldTotals zero = {hn::Zero(Words()), hn::Zero(Words())};
  FieldTotals t0 = zero, t1 = zero, t2 = zero, t3 = zero;
  for (const PlanePair *p = pairs.data(), *end = p + pairs.size(); p != end; p += kPairsPerGroup) {
    const GroupUnits group = GroupUnits::Of(p[0], at)
                                 .Plus(GroupUnits::Of(p[1], at))
                                 .Plus(GroupUnits::Of(p[2], at))
                                 .Plus(GroupUnits::Of(p[3], at));
    t0.Add(group.f0);
    t1.Add(group.f1);
    t2.Add(group.f2);
    t3.Add(group.f3);
  }
  t0.WriteRows(0, writer);
  t1.WriteRows(4, writer);
  t2.WriteRows(8, writer);
  t3.WriteRows(12, writer);
}
#else
template <typename Writer>
void AddPlanes(std::span<const PlanePair>, size_t, Writer& writer) {
  for (size_t row = 0; row < kChunk / kLanes; ++row) writer.Write(row, hn::Zero(Floats()));
}
#endif

template <BoundForm kForm, bool kAges>
void BoundsOfForm(const BoundPass pass) {  // by value, so that stores to the sums cannot alias it
  const Floats d;
  for (uint32_t chunk = 0; chunk < pass.chunks; ++chunk) {
    if (kAges) Prefetch(pass.aging.dates + (chunk + 2) * kChunk, kChunk * sizeof(float));
    for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(d)) {
      BoundWriter<kForm, kAges> writer(pass, chunk, lane);
      AddPlanes(pass.pairs, chunk * kPlaneBytesPerChunk + 4 * lane, writer);
      hn::Store(writer.best(), d, pass.maxima + chunk * kLanes + lane);
    }
  }
}

template <BoundForm kForm>
void BoundsOfForm(const BoundPass& pass) {
  pass.aging.dates != nullptr ? BoundsOfForm<kForm, true>(pass) : BoundsOfForm<kForm, false>(pass);
}

void Bounds(const BoundPass& pass) {
  switch (pass.formula.form) {
    case BoundForm::kProduct:
      return BoundsOfForm<BoundForm::kProduct>(pass);
    case BoundForm::kDifference:
      return BoundsOfForm<BoundForm::kDifference>(pass);
    case BoundForm::kOverlap:
      return BoundsOfForm<BoundForm::kOverlap>(pass);
  }
}

void Sums(const BoundPass pass) {
  for (uint32_t chunk = 0; chunk < pass.chunks; ++chunk) {
    for (size_t lane = 0; lane < kLanes; lane += hn::Lanes(Floats())) {
      SumWriter writer(pass, chunk, lane);
      AddPlanes(pass.pairs, chunk * kPlaneBytesPerChunk + 4 * lane, writer);
    }
  }
}

template <BoundForm kForm>
void ListedOfForm(const BoundPass pass, const PostingList& list, std::vector<Candidate>& out) {
  using One = hn::CappedTag<float, 1>;
  const BoundEvaluator<kForm, One> formula(pass.formula);
  for (const DocNumber number : std::span(list.documents, list.size())) {
    if (number >= pass.chunks * kChunk) continue;
    const float dot = std::exchange(pass.sums[number], 0);
    const float bound =
        hn::GetLane(formula(hn::Set(One(), dot), hn::Set(One(), pass.norms[number])));
    if (HWY_UNLIKELY(bound >= pass.floor) && dot > 0 &&
        (pass.eligible[number / 64] >> number % 64 & 1) != 0) {
      out.push_back({bound, number});
      if (pass.aging.dates == nullptr) continue;
      out.back().bound = hn::GetLane(AgeEvaluator<One>(pass.aging)(
          hn::Set(One(), bound), hn::Set(One(), pass.aging.dates[number])));
    }
  }
}

void Listed(const BoundPass& pass, const PostingList& list, std::vector<Candidate>& out) {
  switch (pass.formula.form) {
    case BoundForm::kProduct:
      return ListedOfForm<BoundForm::kProduct>(pass, list, out);
    case BoundForm::kDifference:
      return ListedOfForm<BoundForm::kDifference>(pass, list, out);
    case BoundForm::kOverlap:
      return ListedOfForm<BoundForm::kOverlap>(pass, list, out);
  }
}

// Calls visit(lane) for each lane that is set.
template <typename Visit>
HWY_INLINE void ForEachLane(hn::Mask<Floats> mask, Visit visit) {
  if (HWY_LIKELY(hn::AllFalse(Floats(), mask))) return;
  uint64_t bits = 0;
  hn::StoreMaskBits(Floats(), mask, reinterpret_cast<uint8_t*>(&bits));
  for (; bits != 0; bits &= bits - 1) visit(static_cast<uint32_t>(std::countr_zero(bits)));
}

void Between(const float* bounds, const float* maxima, uint32_t chunks, float low, float high,
             std::vector<Candidate>& out) {
  const Floats d;
  for (uint32_t i = 0; i < chunks * kLanes; i += hn::Lanes(d)) {
    ForEachLane(hn::Ge(hn::Load(d, maxima + i), hn::Set(d, low)), [&](uint32_t lane) {
      const uint32_t first = i / kLanes * kChunk + i % kLanes + lane;
      for (uint32_t number = first; number < first + kChunk; number += kLanes) {
        if (bounds[number] >= low && bounds[number] < high)
          out.push_back({bounds[number], ToDocNumber(number)});
      }
    });
  }
}

void AboveThresholds(const float* bounds, const float* thresholds, uint32_t chunks,
                     std::vector<Candidate>& out) {
  const Floats d;
  for (uint32_t i = 0; i < chunks * kChunk; i += hn::Lanes(d)) {
    ForEachLane(hn::Ge(hn::Load(d, bounds + i), hn::LoadU(d, thresholds + i)),
                [&](uint32_t lane) { out.push_back({bounds[i + lane], ToDocNumber(i + lane)}); });
  }
}

// Sets groups[i] to the maximum of maxima[i], maxima[i + size], ... Both sizes are whole lanes.
void Fold(const float* maxima, size_t total, float* groups, size_t size) {
  const Floats d;
  for (size_t i = 0; i < size; i += hn::Lanes(d)) {
    auto best = hn::Load(d, maxima + i);
    for (size_t j = i + size; j < total; j += size) best = hn::Max(best, hn::Load(d, maxima + j));
    hn::StoreU(best, d, groups + i);
  }
}

}  // namespace docsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace docsim {

bool KernelReadsPlanes() { return DOCSIM_DISPATCH(ReadsPlanes)(); }

void AddList(const PostingList& list, float weight, const TermWeights& weighting, uint32_t end,
             float* __restrict sums) {
  const auto below_end = [end](std::span<const DocNumber> run) {
    if (end >= kMaxSegmentSize || run.empty() || run.back() < end) return run;
    return run.first(std::ranges::lower_bound(run, ToDocNumber(end)) - run.begin());
  };
#pragma GCC unroll 4
  for (const DocNumber document : below_end(list.ones())) sums[document] += weight;

  const float* __restrict const weights = weighting.floats();
  const std::span<const DocNumber> others = below_end(list.others());
  const uint8_t* const counts = list.counts;
  const uint32_t* large = list.large_counts;
#pragma GCC unroll 2
  for (size_t i = 0; i < others.size(); ++i) {
    float count = weights[counts[i]];
    if (counts[i] == PostingList::kLarge) [[unlikely]] {
      count = static_cast<float>(weighting.OfCount(*large++));
    }
    sums[others[i]] += weight * count;
  }
}

void AddPlanesToSums(const BoundPass& pass) { DOCSIM_DISPATCH(Sums)(pass); }

void ComputeBounds(const BoundPass& pass) {
  assert(pass.pairs.size() % kPairsPerGroup == 0 && pass.pairs.size() <= kMostPairs);
  DOCSIM_DISPATCH(Bounds)(pass);
}

void CollectListed(const BoundPass& pass, const PostingList& list, std::vector<Candidate>& out) {
  DOCSIM_DISPATCH(Listed)(pass, list, out);
}

void CollectBetween(const float* bounds, const float* maxima, uint32_t chunks, float low,
                    float high, std::vector<Candidate>& out) {
  DOCSIM_DISPATCH(Between)(bounds, maxima, chunks, low, high, out);
}

void CollectAboveThresholds(const float* bounds, const float* thresholds, uint32_t chunks,
                            std::vector<Candidate>& out) {
  DOCSIM_DISPATCH(AboveThresholds)(bounds, thresholds, chunks, out);
}

float GuessThreshold(const float* maxima, uint32_t chunks, size_t count,
                     std::vector<float>& scratch) {
  const size_t total = chunks * kLanes;
  if (count > total) return -INFINITY;
  // With four groups for each document wanted, few of the best documents share one.
  scratch.resize(std::min(total, (4 * count + kLanes - 1) / kLanes * kLanes));
  DOCSIM_DISPATCH(Fold)(maxima, total, scratch.data(), scratch.size());
  const auto nth = scratch.begin() + static_cast<ptrdiff_t>(count - 1);
  std::nth_element(scratch.begin(), nth, scratch.end(), std::greater());
  return *nth;
}

}  // namespace docsim
#endif  // HWY_ONCE
