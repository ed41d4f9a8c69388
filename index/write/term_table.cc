#include "index/write/term_table.h"

#include <algorithm>
#include <utility>

#include "base/prefetch.h"

namespace docsim {

void TermTable::Expect(uint32_t hash) const {
  const uintptr_t slot = expected_slots_.load(std::memory_order_relaxed) +
                         sizeof(Slot) * (hash & expected_mask_.load(std::memory_order_relaxed));
  Prefetch(reinterpret_cast<const void*>(slot), 1);  // NOLINT(performance-no-int-to-ptr)
}

std::optional<TermId> TermTable::Find(std::string_view term, uint32_t hash) const {
  if (entries_.empty()) return std::nullopt;
  const size_t mask = slots_.size() - 1;
  for (size_t at = hash & mask; slots_[at].entry != 0; at = (at + 1) & mask) {
    if (slots_[at].hash != hash) continue;
    if (const Entry& entry = entries_[slots_[at].entry - 1]; entry.term() == term) return entry.id;
  }
  return std::nullopt;
}

void TermTable::Insert(std::string_view term, uint32_t hash, TermId id) {
  if (2 * entries_.size() >= slots_.size()) Grow();
  entries_.push_back({bytes_.Copy<char>(term).data(), static_cast<uint32_t>(term.size()), id});
  Place({hash, static_cast<uint32_t>(entries_.size())});
}

void TermTable::Place(Slot slot) {
  const size_t mask = slots_.size() - 1;
  size_t at = slot.hash & mask;
  while (slots_[at].entry != 0) at = (at + 1) & mask;
  slots_[at] = slot;
}

void TermTable::Grow() {
  constexpr size_t kFirstSlots = 1 << 10;
  const ZeroedArray<Slot> old = std::exchange(
      slots_, ZeroedArray<Slot>(std::max(2 * slots_.size(), kFirstSlots), Touch::kWholly));
  for (size_t i = 0; i < old.size(); ++i) {
    if (old[i].entry != 0) Place(old[i]);
  }
  expected_slots_ = reinterpret_cast<uintptr_t>(slots_.data());
  expected_mask_ = slots_.size() - 1;
}

}  // namespace docsim
