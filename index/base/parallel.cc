#include "index/base/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>

namespace docsim {

int ThreadCount(int requested) {
  if (requested == 1) return 1;
  cpu_set_t allowed;
  const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                        ? CPU_COUNT(&allowed)
                        : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  return requested > 0 ? std::min(requested, cores) : cores;
}

absl::Status ParallelFor(size_t count, const Work& work,
                         absl::FunctionRef<absl::Status(size_t)> task) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  absl::Status first_error;
  const auto serve = [&](bool reports) {
    size_t reported = 0;
    for (size_t i = next++; i < count; i = next++) {
      absl::Status status = task(i);
      if (reports && status.ok() && i > reported + count / 1000) {
        status = ReportProgress(work, reported = i, count);
      }
      if (status.ok()) continue;
      next = count;
      const std::lock_guard lock(mutex);
      first_error.Update(status);
    }
  };
  {
    std::vector<std::jthread> others;
    const size_t workers = count > 1 ? std::min<size_t>(ThreadCount(work.threads), count) : 1;
    for (size_t i = 1; i < workers; ++i) others.emplace_back(serve, false);
    serve(true);
  }
  return first_error;
}

absl::Status RunTogether(int threads,
                         std::initializer_list<absl::FunctionRef<absl::Status()>> tasks) {
  return ParallelFor(tasks.size(), {threads}, [&](size_t i) { return tasks.begin()[i](); });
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
  std::unique_lock lock(mutex_);
  if (most_workers_ == 0 || (!urgent && queue_.size() >= 2 * most_workers_)) {
    lock.unlock();
    task();
    return result;
  }
  queue_.insert(urgent ? queue_.begin() : queue_.end(), std::move(task));
  lock.unlock();
  wake_.notify_one();
  if (workers_.size() < most_workers_) workers_.emplace_back([this] { Serve(); });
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
