#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <memory>

#include "docsim/status_macros.h"
#include "system/limits.h"

namespace docsim {
namespace {

// A thread's stack and heap take this much address space before it stores anything, and a few bytes
// that it cannot get while it starts end the process.
constexpr uint64_t kThreadAddressSpace = 136 << 20;

// Whether it started.
bool TryToStart(std::vector<std::thread>& threads, const std::function<void()>& run) {
  try {
    if (FreeAddressSpace().value_or(UINT64_MAX) < 2 * kThreadAddressSpace) return false;
    threads.emplace_back([run] {
      // In a loaded library, the state for exceptions is allocated at its first use.
      [[maybe_unused]] const volatile int thrown = std::uncaught_exceptions();
      run();
    });
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace

int ThreadCount(int requested) {
  if (requested == 1) return 1;
  return requested > 0 ? std::min(requested, AllowedCores()) : UsableCores();
}

absl::Status ParallelFor(size_t count, const Work& work,
                         absl::FunctionRef<absl::Status(size_t)> task) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  absl::Status first_error;
  std::exception_ptr thrown;
  const auto serve = [&](bool reports) -> absl::Status {
    size_t reported = 0;
    for (size_t i = next++; i < count; i = next++) {
      RETURN_IF_ERROR(task(i));
      if (reports && i > reported + count / 1000) {
        RETURN_IF_ERROR(ReportProgress(work, reported = i, count));
      }
    }
    return absl::OkStatus();
  };
  const auto serve_to_the_end = [&](bool reports) {
    try {
      const absl::Status status = serve(reports);
      const std::lock_guard lock(mutex);
      first_error.Update(status);
    } catch (...) {
      const std::lock_guard lock(mutex);
      thrown = std::current_exception();
    }
    next = count;
  };
  const std::function<void()> help = [&] { serve_to_the_end(false); };
  std::vector<std::thread> others;
  const size_t workers = count > 1 ? std::min<size_t>(ThreadCount(work.threads), count) : 1;
  while (others.size() + 1 < workers && TryToStart(others, help)) {
  }
  serve_to_the_end(true);
  for (std::thread& other : others) other.join();
  if (thrown) std::rethrow_exception(thrown);
  return first_error;
}

absl::Status RunTogether(int threads,
                         std::initializer_list<absl::FunctionRef<absl::Status()>> tasks) {
  return ParallelFor(tasks.size(), {threads}, [&](size_t i) { return tasks.begin()[i](); });
}

Work PartOf(const Work& work, uint64_t part, uint64_t parts) {
  if (!work.progress) return work;
  return {work.threads, [&work, part, parts](uint64_t done, uint64_t total) {
            return work.progress((part * total + done) / parts, total);
          }};
}

Work NeverBackwards(const Work& work, uint64_t total) {
  if (!work.progress) return work;
  return {work.threads,
          [&work, total, furthest = std::make_shared<uint64_t>()](uint64_t done, uint64_t of) {
            *furthest = std::max(*furthest, done * total / std::max<uint64_t>(of, 1));
            return work.progress(*furthest, total);
          }};
}

absl::Status ReportProgress(const Work& work, uint64_t done, uint64_t total) {
  if (work.progress && !work.progress(done, total)) return absl::CancelledError("cancelled");
  return absl::OkStatus();
}

TaskPool::~TaskPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  wake_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

std::future<absl::Status> TaskPool::Submit(std::function<absl::Status()> work, bool urgent) {
  std::packaged_task<absl::Status()> task(std::move(work));
  std::future<absl::Status> result = task.get_future();
  if (workers_.size() < most_workers_ && !TryToStart(workers_, [this] { Serve(); })) {
    most_workers_ = workers_.size();
  }
  std::unique_lock lock(mutex_);
  if (most_workers_ == 0 || (!urgent && queue_.size() >= 2 * most_workers_)) {
    lock.unlock();
    task();
    return result;
  }
  queue_.insert(urgent ? queue_.begin() : queue_.end(), std::move(task));
  lock.unlock();
  wake_.notify_one();
  return result;
}

void TaskPool::Serve() {
  while (true) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return closing_ || !queue_.empty(); });
    if (queue_.empty()) return;
    std::packaged_task<absl::Status()> task = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    task();
  }
}

}  // namespace docsim
