#ifndef DOCSIM_SYSTEM_MEMORY_H_
#define DOCSIM_SYSTEM_MEMORY_H_

#include <cstddef>

namespace docsim {

// Advice to the kernel and the allocator. None of it changes a result.

void PreferHugePages(void* memory, size_t bytes);

// Each heap of the allocator sets address space aside, 64 MiB at a time, which the others then
// lack.
void FitHeapsToAddressSpace();

// Blocks of this size or more go back to the system as soon as they are freed.
void KeepOutOfTheHeap(int bytes);

}  // namespace docsim

#endif  // DOCSIM_SYSTEM_MEMORY_H_
