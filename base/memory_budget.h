#ifndef DOCSIM_BASE_MEMORY_BUDGET_H_
#define DOCSIM_BASE_MEMORY_BUDGET_H_

#include <cstddef>

#include "absl/status/statusor.h"

namespace docsim {

// How an option `memory` is shared out. What no share names is left for all else: RocksDB, the
// columns of a commit, the allocator's slack.
class MemoryBudget {
 public:
  // InvalidArgument if `memory` is neither 0 nor kLeastMemory or more.
  static absl::StatusOr<MemoryBudget> Of(size_t memory);

  size_t total() const { return total_; }

  // A reader's shares.
  size_t caches() const { return total_ / 8 * 5; }
  size_t results() const { return total_ / 8; }
  size_t join() const { return total_ / 8 * 3; }  // in place of cached lists
  size_t selections() const { return total_ / 64; }

  // A writer's share, for the segment that it builds and the one that it writes.
  size_t segments() const { return total_ / 2; }

  // For the words that all threads of a reader or a writer remember.
  size_t words() const { return total_ / 16; }

 private:
  explicit MemoryBudget(size_t total) : total_(total) {}

  size_t total_;
};

}  // namespace docsim

#endif  // DOCSIM_BASE_MEMORY_BUDGET_H_
