#ifndef DOCSIM_BASE_PARALLEL_H_
#define DOCSIM_BASE_PARALLEL_H_

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <future>
#include <initializer_list>
#include <mutex>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "docsim/work.h"

// No thread outlives the call or the object that started it, so a process may fork between calls.
// An exception on any thread is thrown again on the caller's. A thread that cannot be started
// leaves its work to the others.

namespace docsim {

// `requested`, capped by the cores that this process may run on; for 0, those it has a quota for.
int ThreadCount(int requested);

// Runs `task(i)` for each i below `count`, the calling thread among the workers. Stops at an error.
absl::Status ParallelFor(size_t count, const Work& work,
                         absl::FunctionRef<absl::Status(size_t)> task);

// ParallelFor over tasks that differ.
absl::Status RunTogether(int threads,
                         std::initializer_list<absl::FunctionRef<absl::Status()>> tasks);

// Cancelled if the callback says so.
absl::Status ReportProgress(const Work& work, uint64_t done, uint64_t total);

// The same, but its progress is that of one of several equal parts of the whole. `work` must
// outlive it.
Work PartOf(const Work& work, uint64_t part, uint64_t parts);

// The same, but its progress is out of `total`, and stands still while the work is behind where it
// has been. `work` must outlive it.
Work NeverBackwards(const Work& work, uint64_t total);

// Runs tasks beside one submitting thread, which counts as one of `threads`: when the others are
// behind, it runs the task itself. That also bounds the work in hand.
class TaskPool {
 public:
  explicit TaskPool(int threads) : most_workers_(ThreadCount(threads) - 1) {}
  ~TaskPool();  // finishes what was submitted

  // An `urgent` task goes to the head of the queue, if there are other threads at all.
  std::future<absl::Status> Submit(std::function<absl::Status()> work, bool urgent = false);

 private:
  void Serve();

  size_t most_workers_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::packaged_task<absl::Status()>> queue_;
  bool closing_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace docsim

#endif  // DOCSIM_BASE_PARALLEL_H_
