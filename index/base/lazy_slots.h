#ifndef DOCSIM_INDEX_BASE_LAZY_SLOTS_H_
#define DOCSIM_INDEX_BASE_LAZY_SLOTS_H_

#include <atomic>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"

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

  // Null, with `error` updated, if `make` fails.
  template <typename Make>
  const T* Get(size_t i, absl::Status& error, Make make) const {
    const T* value = slots_[i].load(std::memory_order_acquire);
    return value != nullptr ? value : Fill(i, error, make);
  }

 private:
  template <typename Make>
  [[gnu::noinline]] const T* Fill(size_t i, absl::Status& error, Make make) const {
    absl::StatusOr<T> made = make();
    if (!made.ok()) {
      error.Update(made.status());
      return nullptr;
    }
    auto ours = std::make_unique<const T>(*std::move(made));
    const T* theirs = nullptr;
    return slots_[i].compare_exchange_strong(theirs, ours.get()) ? ours.release() : theirs;
  }

  mutable std::vector<std::atomic<const T*>> slots_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_BASE_LAZY_SLOTS_H_
