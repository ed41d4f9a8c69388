#include "system/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>

namespace docsim {

void PreferHugePages(void* memory, size_t bytes) { madvise(memory, bytes, MADV_HUGEPAGE); }

void FitHeapsToAddressSpace() {
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
    mallopt(M_ARENA_MAX, 1 + static_cast<int>(std::min<rlim_t>(space.rlim_cur >> 30, 256)));
  }
}

void KeepOutOfTheHeap(int bytes) { mallopt(M_MMAP_THRESHOLD, bytes); }

}  // namespace docsim
