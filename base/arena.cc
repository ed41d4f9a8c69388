#include "base/arena.h"

#include <utility>

namespace docsim {

void* Arena::do_allocate(size_t bytes, size_t alignment) {
  constexpr size_t kFirstBlock = 256 << 10;
  constexpr size_t kLaterBlock = 2 << 20;
  const std::lock_guard lock(mutex_);
  used_ = (used_ + alignment - 1) & ~(alignment - 1);
  if (blocks_.empty() || used_ + bytes > blocks_.back().size()) {
    const size_t size = std::max(bytes, blocks_.empty() ? kFirstBlock : kLaterBlock);
    blocks_.emplace_back(size, Touch::kWholly);
    bytes_ += size;
    used_ = 0;
  }
  return blocks_.back().data() + std::exchange(used_, used_ + bytes);
}

}  // namespace docsim
