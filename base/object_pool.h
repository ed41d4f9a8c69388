#ifndef DOCSIM_BASE_OBJECT_POOL_H_
#define DOCSIM_BASE_OBJECT_POOL_H_

#include <exception>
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
    int exceptions = std::uncaught_exceptions();

    void operator()(T* object) const {
      std::unique_ptr<T> owned(object);
      // An exception may have left it half changed.
      if (std::uncaught_exceptions() > exceptions) return;
      const std::lock_guard lock(pool->mutex_);
      pool->idle_.push_back(std::move(owned));
    }
  };
  using Lease = std::unique_ptr<T, GiveBack>;  // must not outlive the pool

  Lease Borrow() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) {
      idle_.reserve(++made_);  // so that giving back cannot fail
      return Lease(new T(), {this});
    }
    Lease lease(idle_.back().release(), {this});
    idle_.pop_back();
    return lease;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
  size_t made_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_BASE_OBJECT_POOL_H_
