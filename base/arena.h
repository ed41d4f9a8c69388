#ifndef DOCSIM_BASE_ARENA_H_
#define DOCSIM_BASE_ARENA_H_

#include <algorithm>
#include <atomic>
#include <memory_resource>
#include <mutex>
#include <span>
#include <vector>

#include "base/zeroed_array.h"

namespace docsim {

// Zeroed memory that is freed all at once. Once it has grown it uses huge pages, which spare most
// page faults and misses of the TLB. Safe to share between threads.
class Arena : public std::pmr::memory_resource {
 public:
  template <typename T>
  T* New(size_t count, size_t alignment = alignof(T)) {
    return static_cast<T*>(allocate(count * sizeof(T), alignment));
  }

  template <typename T>
  std::span<const T> Copy(std::span<const T> values) {
    T* const copy = New<T>(values.size());
    std::copy(values.begin(), values.end(), copy);
    return {copy, values.size()};
  }

  size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }

 private:
  void* do_allocate(size_t bytes, size_t alignment) override;
  void do_deallocate(void*, size_t, size_t) override {}
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::mutex mutex_;
  std::vector<ZeroedArray<char>> blocks_;
  size_t used_ = 0;  // of the last block
  std::atomic<size_t> bytes_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_BASE_ARENA_H_
