#include "system/limits.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <initializer_list>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace docsim {
namespace {

namespace fs = std::filesystem;

// The whole numbers at the start of a file; none for "max" or -1.
std::vector<uint64_t> NumbersIn(const fs::path& path) {
  std::ifstream file(path);
  std::vector<uint64_t> numbers;
  uint64_t number = 0;
  for (std::string word; file >> word && absl::SimpleAtoi(word, &number);)
    numbers.push_back(number);
  return numbers;
}

template <typename T>
void Tighten(std::optional<T>& limit, T value) {
  limit = std::min(limit.value_or(value), value);
}

void ReadMemory(const fs::path& file, GroupLimits& limits) {
  for (const uint64_t bytes : NumbersIn(file)) Tighten(limits.memory, bytes);
}

// The files hold the quota, then its period.
void ReadQuota(std::initializer_list<fs::path> files, GroupLimits& limits) {
  std::vector<uint64_t> numbers;
  for (const fs::path& file : files) {
    numbers.append_range(NumbersIn(file));
    if (numbers.empty()) return;
  }
  if (numbers.size() != 2 || numbers[0] == 0 || numbers[1] == 0) return;
  Tighten(limits.cores, static_cast<int>((numbers[0] + numbers[1] - 1) / numbers[1]));
}

const GroupLimits& OwnGroup() {
  static const GroupLimits limits = GroupLimits::Read("/");
  return limits;
}

}  // namespace

GroupLimits GroupLimits::Read(const fs::path& root) {
  GroupLimits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() != 3) continue;
    const std::vector<std::string> controllers = absl::StrSplit(parts[1], ',');
    // A limit may be set on any group above, and a container sees its own group as the top one.
    for (fs::path group = fs::path(parts[2]).relative_path();; group = group.parent_path()) {
      const fs::path folder = root / "sys/fs/cgroup" / parts[1] / group;
      if (parts[1].empty()) {
        ReadMemory(folder / "memory.max", limits);
        ReadMemory(folder / "memory.high", limits);
        ReadQuota({folder / "cpu.max"}, limits);
      } else if (std::ranges::contains(controllers, "memory")) {
        ReadMemory(folder / "memory.limit_in_bytes", limits);
      } else if (std::ranges::contains(controllers, "cpu")) {
        ReadQuota({folder / "cpu.cfs_quota_us", folder / "cpu.cfs_period_us"}, limits);
      }
      if (group.empty()) break;
    }
  }
  return limits;
}

std::optional<uint64_t> FreeAddressSpace() {
  // Each limit, with the column of /proc/self/statm that counts against it.
  constexpr std::array kLimits = {std::pair{RLIMIT_AS, size_t{0}},
                                  std::pair{RLIMIT_DATA, size_t{5}}};
  std::optional<uint64_t> free;
  for (const auto& [resource, column] : kLimits) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const std::vector<uint64_t> pages = NumbersIn("/proc/self/statm");
    const uint64_t used = column < pages.size() ? pages[column] * sysconf(_SC_PAGESIZE) : 0;
    Tighten<uint64_t>(free, limit.rlim_cur - std::min(used, limit.rlim_cur));
  }
  return free;
}

uint64_t UsableMemory() {
  const uint64_t machine = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return std::min(
      {machine, OwnGroup().memory.value_or(machine), FreeAddressSpace().value_or(machine)});
}

int AllowedCores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

int UsableCores() {
  const int cores = AllowedCores();
  return std::min(cores, OwnGroup().cores.value_or(cores));
}

}  // namespace docsim
