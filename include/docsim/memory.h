#ifndef DOCSIM_MEMORY_H_
#define DOCSIM_MEMORY_H_

#include <cstddef>
#include <string_view>

#include "absl/status/statusor.h"

namespace docsim {

// An option named `memory` is a budget in bytes, for caches, results in hand and unwritten
// segments. It changes speed, never a result. 0 stands for DefaultMemory.
//
// If memory runs out all the same, on any thread, the call throws std::bad_alloc on its caller's.
// An Index stays usable, and a Writer has then failed.

inline constexpr size_t kLeastMemory = size_t{16} << 20;

// Half of what the machine, the control group and `ulimit` leave this process, and at most 4 GiB.
size_t DefaultMemory();

// Reads such as "512M", "1.5G" or "2GiB". The units are powers of 1,024; without one, bytes.
// InvalidArgument below kLeastMemory.
absl::StatusOr<size_t> ParseMemory(std::string_view text);

}  // namespace docsim

#endif  // DOCSIM_MEMORY_H_
