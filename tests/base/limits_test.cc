#include <gmock/gmock.h>

#include <atomic>

#include "base/parallel.h"
#include "docsim/memory.h"
#include "system/limits.h"
#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

GroupLimits LimitsOf(const std::map<std::string, std::string>& files) {
  const Scratch root;
  for (const auto& [name, content] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    WriteFile(root / name, content);
  }
  return GroupLimits::Read(root.path());
}

TEST(GroupLimits, AreTheTightestOfAnyGroupAbove) {
  const GroupLimits limits = LimitsOf({{"proc/self/cgroup", "0::/pods/one\n"},
                                       {"sys/fs/cgroup/pods/one/memory.max", "max\n"},
                                       {"sys/fs/cgroup/pods/one/cpu.max", "150000 100000\n"},
                                       {"sys/fs/cgroup/pods/memory.max", "1000\n"},
                                       {"sys/fs/cgroup/pods/cpu.max", "max 100000\n"},
                                       {"sys/fs/cgroup/memory.max", "2000\n"}});
  EXPECT_EQ(limits.memory, 1000);
  EXPECT_EQ(limits.cores, 2);
}

TEST(GroupLimits, AreReadFromTheOlderLayoutInAContainer) {
  const GroupLimits limits =
      LimitsOf({{"proc/self/cgroup", "4:memory:/docker/ab\n2:cpu,cpuacct:/docker/ab\n"},
                {"sys/fs/cgroup/memory/memory.limit_in_bytes", "3000\n"},
                {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n"}});
  EXPECT_EQ(limits.memory, 3000);
  EXPECT_EQ(limits.cores, 1);
}

TEST(GroupLimits, MayBeNone) {
  EXPECT_FALSE(LimitsOf({}).memory);
  EXPECT_FALSE(LimitsOf({{"proc/self/cgroup", "2:cpu:/\n"},
                         {"sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"},
                         {"sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"}})
                   .cores);
}

TEST(Memory, HasUnits) {
  for (const char* text : {"1536M", "1536 mb", "1.5G", "1.5GiB", "1572864k", "1610612736"}) {
    EXPECT_EQ(Must(ParseMemory(text)), size_t{1536} << 20) << text;
  }
  for (const char* text : {"", "G", "512", "15M", "-1G", "1X", "1GG", "infG", "1,5G"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(ParseMemory(text).status())) << text;
  }
}

TEST(Threads, AnExceptionOnAnyOfThemReachesTheCaller) {
  const std::thread::id caller = std::this_thread::get_id();
  const bool alone = ThreadCount(2) == 1;
  std::atomic<bool> thrown = false;
  const auto task = [&](size_t) {
    if (alone || std::this_thread::get_id() != caller) {
      thrown = true;
      throw std::bad_alloc();
    }
    while (!thrown) std::this_thread::yield();
    return absl::OkStatus();
  };
  EXPECT_THROW(ParallelFor(100, {2}, task).IgnoreError(), std::bad_alloc);
}

}  // namespace
}  // namespace docsim::testing
