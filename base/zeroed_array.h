#ifndef DOCSIM_BASE_ZEROED_ARRAY_H_
#define DOCSIM_BASE_ZEROED_ARRAY_H_

#include <cassert>
#include <cstddef>
#include <memory>

namespace docsim {

enum class Touch {
  kSparsely,  // only the pages in use cost time and memory
  kWholly,    // huge pages, where the system has them
};

struct Unmap {
  size_t bytes = 0;
  void operator()(void* memory) const;
};

// Throws std::bad_alloc, as `new` does.
std::unique_ptr<void, Unmap> MapZeroed(size_t bytes, Touch touch);

// A page-aligned array of zeros, made in constant time.
template <typename T>
class ZeroedArray {
 public:
  ZeroedArray() = default;
  explicit ZeroedArray(size_t size, Touch touch = Touch::kSparsely)
      : memory_(MapZeroed(size * sizeof(T), touch)), size_(size) {}

  T* data() const { return static_cast<T*>(memory_.get()); }
  T& operator[](size_t i) const {
    assert(i < size_);
    return data()[i];
  }
  size_t size() const { return size_; }

 private:
  std::unique_ptr<void, Unmap> memory_;
  size_t size_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_BASE_ZEROED_ARRAY_H_
