#include "index/text/term_counter.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <span>
#include <string>

#include "base/last_at_most.h"
#include "docsim/status_macros.h"
#include "index/text/count_ids.h"

namespace docsim {
namespace {

constexpr size_t kLongestWord = 27;
constexpr size_t kFirstFold = 1 << 20;
constexpr size_t kFewestSlots = 1 << 10;
constexpr size_t kMostSlots = 1 << 21;
constexpr TermId kNoTerm{UINT32_MAX};  // a stop word
constexpr size_t kBatch = 64;          // words whose slots are fetched at once

// 32 bytes from kKeep[32 - n] keep the first n bytes of a word.
constexpr auto kKeep = [] {
  std::array<uint8_t, 64> bytes{};
  for (size_t i = 0; i < 32; ++i) bytes[i] = 0xff;
  return bytes;
}();

template <typename T>
T Load(const void* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

uint64_t Mix(uint64_t a, uint64_t b) {
  const __uint128_t product = __uint128_t{a ^ 0xa0761d6478bd642f} * (b ^ 0xe7037ed1a0b428db);
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

}  // namespace

// A longer word gets a probe that no slot holds.
inline TermCounter::Slot TermCounter::Slot::Of(const char* word, size_t size) {
  const size_t kept = std::min(size, kLongestWord + 1);
  const uint8_t* keep = &kKeep[32 - kept];
  const auto part = [&](size_t at) {
    return Load<uint64_t>(word + at) & Load<uint64_t>(keep + at);
  };
  return {{part(0), part(8), part(16)},
          static_cast<uint32_t>((part(24) & 0xffffff) | (kept + 1) << 24),
          {}};
}

inline uint64_t TermCounter::Slot::Hash() const {
  return Mix(head[0] + std::rotl(head[2], 29), head[1] + tail) * 0x9e3779b97f4a7c15;
}

inline bool TermCounter::Slot::SameWord(const Slot& other) const {
  return ((head[0] ^ other.head[0]) | (head[1] ^ other.head[1]) | (head[2] ^ other.head[2]) |
          (tail ^ other.tail)) == 0;
}

// The word's slot, or the free one where it belongs.
inline TermCounter::Slot& TermCounter::Place(const Slot& probe) const {
  size_t at = probe.Hash() >> shift_;
  while (slots_[at].tail != 0 && !slots_[at].SameWord(probe)) at = (at + 1) & (slots_.size() - 1);
  return slots_[at];
}

void TermCounter::Forget() {
  analyzer_.reset();
  slots_ = {};
  used_ = 0;
}

void TermCounter::MakeRoom() {
  const size_t most = std::clamp(std::bit_floor(limit_ / sizeof(Slot)), kFewestSlots, kMostSlots);
  if (slots_.size() >= most) {
    std::fill_n(slots_.data(), slots_.size(), Slot());
    used_ = 0;  // frequent words come back first
    return;
  }
  const ZeroedArray<Slot> old = std::exchange(
      slots_, ZeroedArray<Slot>(std::max(2 * slots_.size(), kFewestSlots), Touch::kWholly));
  shift_ = 64 - std::countr_zero(slots_.size());
  for (size_t i = 0; i < old.size(); ++i) {
    if (old[i].tail != 0) Place(old[i]) = old[i];
  }
}

[[gnu::noinline]] absl::StatusOr<TermId> TermCounter::Learn(std::string_view word,
                                                            const Resolve& resolve) {
  Slot probe = Slot::Of(word.data(), word.size());
  const bool fits = word.size() <= kLongestWord;
  if (fits) {
    if (const Slot& slot = Place(probe); slot.tail != 0) return slot.id;
  }
  Resolved resolved{kNoTerm};
  absl::Status status;
  analyzer_->ForEachTermOf(word, [&](std::string_view term) {
    const absl::StatusOr<Resolved> next = resolve.find(term);
    if (!next.ok()) return status.Update(next.status());
    if (resolved.id == kNoTerm) return void(resolved = *next);
    further_ids_.push_back(next->id);
    resolved.lasting = false;  // a slot holds one id
  });
  RETURN_IF_ERROR(status);
  if (resolved.lasting && fits) {
    if (2 * used_ >= slots_.size()) MakeRoom();
    probe.id = resolved.id;
    Place(probe) = probe;
    ++used_;
  }
  return resolved.id;
}

absl::Status TermCounter::CountWords(const Words& words, const Resolve& resolve) {
  further_ids_.clear();
  size_t size = ids_.size();
  ids_.resize(size + words.size());
  uint32_t* const ids = ids_.data();
  std::array<Slot, kBatch> probes;
  std::array<uint64_t, kBatch> hashes;
  for (size_t first = 0; first < words.size(); first += kBatch) {
    const size_t count = std::min(kBatch, words.size() - first);
    for (size_t i = 0; i < count; ++i) {
      const std::string_view word = words[first + i];
      probes[i] = Slot::Of(word.data(), word.size());
      hashes[i] = probes[i].Hash();
      __builtin_prefetch(&slots_[hashes[i] >> shift_]);
    }
    std::array<uint8_t, kBatch> unknown;
    size_t unknowns = 0;
    for (size_t i = 0; i < count; ++i) {
      const Slot& slot = slots_[hashes[i] >> shift_];
      const bool is_known = slot.SameWord(probes[i]);
      ids[size] = slot.id;
      size += is_known && slot.id != kNoTerm;
      unknown[unknowns] = i;
      unknowns += !is_known;
    }
    for (size_t i = 0; resolve.expect && i < unknowns; ++i)
      (*resolve.expect)(words[first + unknown[i]]);
    for (size_t i = 0; i < unknowns; ++i) {
      ASSIGN_OR_RETURN(const TermId id, Learn(words[first + unknown[i]], resolve));
      if (id != kNoTerm) ids[size++] = id;
    }
  }
  ids_.resize(size);
  ids_.append_range(further_ids_);
  return absl::OkStatus();
}

absl::Status TermCounter::Start(const Settings& settings) {
  if (!analyzer_) {
    ASSIGN_OR_RETURN(analyzer_, Analyzer::Create(settings));
    MakeRoom();
  }
  ids_.clear();
  extra_.clear();
  fold_at_ = kFirstFold;
  return absl::OkStatus();
}

absl::Status TermCounter::AddText(std::string_view text, uint32_t times, const Resolve& resolve) {
  absl::Status status;
  analyzer_->ForEachBatchOfTokens(text, [&](const Words& tokens) {
    const size_t first = ids_.size();
    if (status.ok()) status = CountWords(tokens, resolve);
    if (!status.ok()) return;
    CountExtra(first, times);
    if (ids_.size() > fold_at_) Fold();
  });
  return status;
}

// Keeps each id once, so that the memory for a long text follows its terms and not its words.
void TermCounter::Fold() {
  Vectors counted;
  Finish(counted);
  ids_.assign_range(counted.terms);
  extra_.clear();
  for (size_t i = 0; i < ids_.size(); ++i) {
    if (counted.counts[i] > 1) extra_.emplace_back(counted.terms[i], counted.counts[i] - 1);
  }
  fold_at_ = kFirstFold + 2 * ids_.size();
}

absl::Status TermCounter::AddTerm(std::string_view term, uint32_t times, const Resolve& resolve) {
  std::string shortened;
  ASSIGN_OR_RETURN(const Resolved resolved, resolve.find(WithinTermLimit(term, shortened)));
  ids_.push_back(resolved.id);
  CountExtra(ids_.size() - 1, times);
  return absl::OkStatus();
}

void TermCounter::CountExtra(size_t first, uint32_t times) {
  assert(times > 0);
  for (size_t i = first; times > 1 && i < ids_.size(); ++i)
    extra_.emplace_back(TermId{ids_[i]}, times - 1);
}

void TermCounter::Finish(Vectors& out) {
  CountIds(ids_, scratch_, out);
  const size_t first = out.starts[out.size() - 1];
  const std::span<const TermId> terms = out[out.size() - 1].terms;
  for (const auto& [term, more] : extra_) {
    uint32_t& count = out.counts[first + LastAtMost(terms, term)];
    count += std::min(more, UINT32_MAX - count);
  }
}

}  // namespace docsim
