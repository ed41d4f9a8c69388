#ifndef DOCSIM_BASE_PREFETCH_H_
#define DOCSIM_BASE_PREFETCH_H_

#include <cstddef>

namespace docsim {

// Asks the processor to start loading these bytes, which need not be readable.
inline void Prefetch(const void* bytes, size_t size) {
  for (size_t at = 0; at < size; at += 64) {
    __builtin_prefetch(static_cast<const char*>(bytes) + at);
    asm volatile("");  // GCC deletes a loop, or a function, that only prefetches
  }
}

}  // namespace docsim

#endif  // DOCSIM_BASE_PREFETCH_H_
