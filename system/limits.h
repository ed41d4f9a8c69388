#ifndef DOCSIM_SYSTEM_LIMITS_H_
#define DOCSIM_SYSTEM_LIMITS_H_

#include <cstdint>
#include <filesystem>
#include <optional>

namespace docsim {

// What the control groups of a process allow, the tightest of each kind. Unset means no limit.
struct GroupLimits {
  std::optional<uint64_t> memory;
  std::optional<int> cores;  // a quota of processor time, rounded up

  // `root` stands for "/", under which /proc and /sys are read.
  static GroupLimits Read(const std::filesystem::path& root);
};

// The bytes that `ulimit -v` and `ulimit -d` still allow; unset if neither is set.
std::optional<uint64_t> FreeAddressSpace();

// The least of all limits on this process's memory, the machine's included.
uint64_t UsableMemory();

// The cores that this process may run on, and those that it has a quota of time for.
int AllowedCores();
int UsableCores();

}  // namespace docsim

#endif  // DOCSIM_SYSTEM_LIMITS_H_
