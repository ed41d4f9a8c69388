#ifndef DOCSIM_INDEX_BASE_OBJECT_POOL_H_
#define DOCSIM_INDEX_BASE_OBJECT_POOL_H_

#include <memory>
#include <mutex>
#include <vector>

namespace docsim {

// Lends scratch objects to threads, so that their buffers and caches outlive one use.
template <typename T>
class ObjectPool {
 public:
  struct GiveBack {
    ObjectPool* pool;
    void operator()(T* object) const {
      const std::lock_guard lock(pool->mutex_);
      pool->idle_.emplace_back(object);
    }
  };
  using Lease = std::unique_ptr<T, GiveBack>;  // must not outlive the pool

  Lease Borrow() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return Lease(new T(), {this});
    Lease lease(idle_.back().release(), {this});
    idle_.pop_back();
    return lease;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_BASE_OBJECT_POOL_H_
