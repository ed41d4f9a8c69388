#ifndef DOCSIM_BASE_LAZY_SLOTS_H_
#define DOCSIM_BASE_LAZY_SLOTS_H_

#include <atomic>
#include <cassert>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/status_macros.h"

namespace docsim {

// A fixed number of immutable values, each made at its first use. Reading takes no lock; threads
// that race both make the value, and one of them wins.
template <typename T>
class LazySlots {
 public:
  explicit LazySlots(size_t size) : slots_(size) {}
  LazySlots(LazySlots&&) noexcept = default;
  ~LazySlots() {
    for (const auto& slot : slots_) delete slot.load(std::memory_order_relaxed);
  }

  // If `make` fails, the slot stays empty.
  template <typename Make>
  absl::StatusOr<const T*> Get(size_t i, Make make) const {
    assert(i < slots_.size());
    const T* value = slots_[i].load(std::memory_order_acquire);
    if (value != nullptr) return value;
    return Fill(i, make);
  }

  // Null if it has not been made.
  const T* Find(size_t i) const { return slots_[i].load(std::memory_order_acquire); }

 private:
  template <typename Make>
  [[gnu::noinline]] absl::StatusOr<const T*> Fill(size_t i, Make make) const {
    ASSIGN_OR_RETURN(T made, make());
    auto ours = std::make_unique<const T>(std::move(made));
    const T* theirs = nullptr;
    return slots_[i].compare_exchange_strong(theirs, ours.get()) ? ours.release() : theirs;
  }

  mutable std::vector<std::atomic<const T*>> slots_;
};

}  // namespace docsim

#endif  // DOCSIM_BASE_LAZY_SLOTS_H_
