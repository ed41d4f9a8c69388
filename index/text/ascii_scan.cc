#include "index/text/ascii_scan.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/text/ascii_scan.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace docsim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr size_t kBlock = 64;
using Bytes = hn::CappedTag<uint8_t, kBlock>;

constexpr bool IsUnicode(WordRules rules) {
  return rules == WordRules::kUnicode || rules == WordRules::kStandard;
}

// One bit for each byte of a block.
struct Classes {
  uint64_t letter = 0;
  uint64_t digit = 0;
  uint64_t underscore = 0;
  uint64_t dot = 0;
  uint64_t apostrophe = 0;
  uint64_t plus = 0;
  uint64_t hash = 0;
  uint64_t joins_digits = 0;
  uint64_t space = 0;
  uint64_t non_ascii = 0;

  uint64_t word() const { return letter | digit | underscore; }
};

HWY_INLINE uint64_t Bits(hn::Mask<Bytes> mask) {
  uint64_t bits = 0;
  hn::StoreMaskBits(Bytes(), mask, reinterpret_cast<uint8_t*>(&bits));
  return bits;
}

HWY_INLINE hn::Mask<Bytes> Is(hn::Vec<Bytes> bytes, uint8_t value) {
  return hn::Eq(bytes, hn::Set(Bytes(), value));
}

HWY_INLINE hn::Mask<Bytes> Within(hn::Vec<Bytes> bytes, uint8_t first, uint8_t last) {
  return hn::Lt(hn::Sub(bytes, hn::Set(Bytes(), first)), hn::Set(Bytes(), last - first + 1));
}

template <WordRules kRules>
HWY_INLINE Classes LowerAndClassify(uint8_t* block) {
  const Bytes d;
  Classes classes;
  for (size_t i = 0; i < kBlock; i += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(d, block + i);
    const auto lower = hn::Or(bytes, hn::Set(d, 0x20));
    const auto letter = Within(lower, 'a', 'z');
    hn::StoreU(hn::IfThenElse(letter, lower, bytes), d, block + i);
    classes.letter |= Bits(letter) << i;
    classes.digit |= Bits(Within(bytes, '0', '9')) << i;
    classes.underscore |= Bits(Is(bytes, '_')) << i;
    classes.non_ascii |= Bits(hn::TestBit(bytes, hn::Set(d, 0x80))) << i;
    if constexpr (IsUnicode(kRules)) {
      const uint64_t dot = Bits(Is(bytes, '.'));
      const uint64_t apostrophe = Bits(Is(bytes, '\''));
      classes.dot |= dot << i;
      classes.apostrophe |= apostrophe << i;
      classes.joins_digits |= (dot | apostrophe | Bits(hn::Or(Is(bytes, ','), Is(bytes, ';'))))
                              << i;
      classes.plus |= Bits(Is(bytes, '+')) << i;
      classes.hash |= Bits(Is(bytes, '#')) << i;
    } else if constexpr (kRules == WordRules::kBow) {
      classes.space |= Bits(hn::Or(Within(bytes, '\t', '\r'), Within(bytes, 0x1c, ' '))) << i;
    }
  }
  return classes;
}

// The bytes that follow, or precede, a byte of a class.
HWY_INLINE uint64_t After(uint64_t previous, uint64_t bits) { return bits << 1 | previous >> 63; }
HWY_INLINE uint64_t Before(uint64_t bits, uint64_t next) { return bits >> 1 | next << 63; }

// Writes a fixed number of positions, wanted or not, so that the count is rarely a branch.
HWY_INLINE uint32_t* WritePositions(uint64_t bits, uint32_t base, uint32_t* out) {
  uint32_t* const end = out + std::popcount(bits);
  do {
#pragma GCC unroll 12
    for (int i = 0; i < 12; ++i, bits &= bits - 1) *out++ = base + std::countr_zero(bits);
  } while (HWY_UNLIKELY(bits != 0));
  return end;
}

template <WordRules kRules>
HWY_INLINE size_t Scan(size_t from, size_t size, WordList& words) {
  words.Reserve((size - from) / 2 + 2 * kBlock);
  auto* const bytes = reinterpret_cast<uint8_t*>(words.bytes.data());
  uint32_t* starts = words.starts() + words.size();
  uint32_t* ends = words.ends() + words.size();
  Classes previous;
  Classes here = LowerAndClassify<kRules>(bytes + from);
  uint64_t previous_inside = 0;
  size_t stop = size;
  for (size_t at = from; at <= size; at += kBlock) {
    const Classes next = LowerAndClassify<kRules>(bytes + at + kBlock);
    const uint64_t after_word = After(previous.word(), here.word());
    uint64_t inside = here.word();
    uint64_t hard = here.non_ascii;
    if constexpr (IsUnicode(kRules)) {
      const uint64_t after_letter = After(previous.letter, here.letter);
      if constexpr (kRules == WordRules::kStandard) {
        hard |= after_letter & (here.hash | (here.plus & Before(here.plus, next.plus)));
        hard |= here.apostrophe & (After(previous.dot, here.dot) | (after_word & ~after_letter)) &
                Before(here.letter, next.letter);
      }
      inside |= (here.dot | here.apostrophe) & after_letter & Before(here.letter, next.letter);
      inside |=
          here.joins_digits & After(previous.digit, here.digit) & Before(here.digit, next.digit);
      hard |= here.underscore & ~after_word;  // underscores alone are no word
    } else if constexpr (kRules == WordRules::kSklearn) {
      inside &= after_word | Before(here.word(), next.word());
    } else {
      hard = ~(inside | here.space);
    }
    const uint64_t after_inside = After(previous_inside, inside);
    starts = WritePositions(inside & ~after_inside, at, starts);
    ends = WritePositions(~inside & after_inside, at, ends);
    if (HWY_UNLIKELY(hard != 0)) {
      stop = at + std::countr_zero(hard);
      break;
    }
    previous_inside = inside;
    previous = here;
    here = next;
  }
  words.Resize(starts - words.starts());
  return stop;
}

size_t ScanUnicode(size_t from, size_t size, WordList& words) {
  return Scan<WordRules::kUnicode>(from, size, words);
}
size_t ScanStandard(size_t from, size_t size, WordList& words) {
  return Scan<WordRules::kStandard>(from, size, words);
}
size_t ScanSklearn(size_t from, size_t size, WordList& words) {
  return Scan<WordRules::kSklearn>(from, size, words);
}
size_t ScanBow(size_t from, size_t size, WordList& words) {
  return Scan<WordRules::kBow>(from, size, words);
}

}  // namespace docsim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace docsim {

AsciiScan ChooseAsciiScan(WordRules rules) {
  switch (rules) {
    case WordRules::kUnicode:
      return DOCSIM_DISPATCH(ScanUnicode);
    case WordRules::kStandard:
      return DOCSIM_DISPATCH(ScanStandard);
    case WordRules::kSklearn:
      return DOCSIM_DISPATCH(ScanSklearn);
    case WordRules::kBow:
      return DOCSIM_DISPATCH(ScanBow);
    case WordRules::kTokens:
      return nullptr;
  }
  std::unreachable();
}

}  // namespace docsim
#endif
