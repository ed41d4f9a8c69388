#ifndef DOCSIM_INDEX_JOBS_GROUPS_H_
#define DOCSIM_INDEX_JOBS_GROUPS_H_

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "base/hash_table.h"

namespace docsim {

// Disjoint sets of numbers, which threads may join and ask about at once.
class Groups {
 public:
  explicit Groups(size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

  // The least member of the group, unless another thread is joining it.
  uint32_t Find(uint32_t member) {
    for (uint32_t parent = Parent(member).load(kRelaxed); parent != member;
         parent = Parent(member).load(kRelaxed)) {
      const uint32_t above = Parent(parent).load(kRelaxed);
      if (above != parent) Parent(member).store(above, kRelaxed);  // any ancestor will do
      member = above;
    }
    return member;
  }

  // If true, for good.
  bool AreTogether(uint32_t a, uint32_t b) { return Find(a) == Find(b); }

  void Join(uint32_t a, uint32_t b) {
    while ((a = Find(a)) != (b = Find(b))) {
      uint32_t root = std::max(a, b);
      if (Parent(root).compare_exchange_strong(root, std::min(a, b), kRelaxed)) return;
    }
  }

  // Those with several members, each in rising order.
  std::vector<std::vector<uint32_t>> List() {
    std::vector<std::vector<uint32_t>> lists;
    HashMap<uint32_t, size_t> list_of;
    for (uint32_t member = 0; member < parents_.size(); ++member) {
      const uint32_t least = Find(member);
      if (least == member) continue;
      const auto [known, is_new] = list_of.try_emplace(least, lists.size());
      if (is_new) lists.push_back({least});
      lists[known->second].push_back(member);
    }
    return lists;
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  std::atomic_ref<uint32_t> Parent(uint32_t member) { return std::atomic_ref(parents_[member]); }

  std::vector<uint32_t> parents_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_GROUPS_H_
