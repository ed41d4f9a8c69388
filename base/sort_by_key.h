#ifndef DOCSIM_BASE_SORT_BY_KEY_H_
#define DOCSIM_BASE_SORT_BY_KEY_H_

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>

namespace docsim {

// Sorts by key_of(item), 64 bits. In place, a byte at a time from the highest that differs, which
// spares most of the mispredicted branches of a sort by comparison.
template <typename T, typename KeyOf>
void SortByKey(std::span<T> items, KeyOf key_of) {
  constexpr size_t kFewItems = 64;
  if (items.size() <= kFewItems) return void(std::ranges::sort(items, {}, key_of));
  uint64_t differing = 0;
  for (const T& item : items) differing |= key_of(item) ^ key_of(items[0]);
  if (differing == 0) return;
  const int shift = std::max(56 - std::countl_zero(differing), 0);
  const auto bucket_of = [&](const T& item) { return key_of(item) >> shift & 0xff; };

  std::array<size_t, 256> ends{};
  for (const T& item : items) ++ends[bucket_of(item)];
  std::array<size_t, 256> next;
  std::exclusive_scan(ends.begin(), ends.end(), next.begin(), size_t{0});
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  // Each swap settles one item, and no swap waits for the one before.
  for (bool is_done = false; !std::exchange(is_done, true);) {
    for (size_t bucket = 0; bucket < ends.size(); ++bucket) {
      for (size_t i = next[bucket]; i < ends[bucket]; ++i)
        std::swap(items[i], items[next[bucket_of(items[i])]++]);
      is_done &= next[bucket] == ends[bucket];
    }
  }
  for (size_t start = 0; const size_t end : ends) {
    if (end - start > 1) SortByKey(items.subspan(start, end - start), key_of);
    start = end;
  }
}

}  // namespace docsim

#endif  // DOCSIM_BASE_SORT_BY_KEY_H_
