#ifndef DOCSIM_BASE_HASH_TABLE_H_
#define DOCSIM_BASE_HASH_TABLE_H_

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <functional>
#include <string>
#include <string_view>

#include "absl/hash/hash.h"

namespace docsim {

// Abseil's own tables are left corrupt if memory runs out while they grow. These stay whole.

template <typename Key>
struct TableHash : absl::Hash<Key> {};

template <>
struct TableHash<std::string> : absl::Hash<std::string_view> {};

// The default of one half doubles the memory, and is little faster.
inline constexpr float kMostTableLoad = 0.8F;

// Iterators give a constant pair; `value()` of one can be changed.
template <typename Key, typename Value>
struct HashMap : tsl::robin_map<Key, Value, TableHash<Key>, std::equal_to<>> {
  HashMap() { this->max_load_factor(kMostTableLoad); }
};

template <typename Key>
struct HashSet : tsl::robin_set<Key, TableHash<Key>, std::equal_to<>> {
  HashSet() { this->max_load_factor(kMostTableLoad); }
};

}  // namespace docsim

#endif  // DOCSIM_BASE_HASH_TABLE_H_
