#include "base/zeroed_array.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "system/memory.h"

namespace docsim {

void Unmap::operator()(void* memory) const { munmap(memory, bytes); }

std::unique_ptr<void, Unmap> MapZeroed(size_t bytes, Touch touch) {
  constexpr size_t kHugePage = 2 << 20;
  const bool huge = touch == Touch::kWholly && bytes >= kHugePage / 2;
  // Linux aligns a mapping to huge pages if its size is a multiple of theirs.
  bytes = huge ? (bytes + kHugePage - 1) / kHugePage * kHugePage : std::max<size_t>(bytes, 1);
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  if (huge) PreferHugePages(memory, bytes);
  return {memory, Unmap{bytes}};
}

}  // namespace docsim
