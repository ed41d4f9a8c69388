#include "cli/server/long_jobs.h"

#include <algorithm>
#include <utility>

#include "cli/server/limits.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"

namespace docsim::cli {
namespace {

constexpr int kRunners = 2;
constexpr size_t kMostResults = 4;
constexpr std::chrono::seconds kBetweenPolls{3};
constexpr std::chrono::minutes kResultsLast{10};  // each holds its commit's files

std::string_view WithoutTime(std::string_view commit) { return commit.substr(0, commit.find('-')); }

HttpReply PageOf(const absl::StatusOr<LongJobs::Pager>& result,
                 const service::GivenOptions& parameters) {
  HttpReply reply;
  const absl::Status status = Catching([&]() -> absl::Status {
    RETURN_IF_ERROR(result.status());
    ASSIGN_OR_RETURN(reply.body, (*result)(parameters));
    return absl::OkStatus();
  });
  return status.ok() ? reply : ErrorReply(status);
}

}  // namespace

LongJobs::LongJobs(int threads) : threads_(threads) {
  for (int i = 0; i < kRunners; ++i) runners_.emplace_back([this] { Serve(); });
}

LongJobs::~LongJobs() {
  Stop();
  for (std::thread& runner : runners_) runner.join();
}

void LongJobs::Stop() {
  const std::lock_guard lock(mutex_);
  is_stopping_ = true;
  changed_.notify_all();
}

std::optional<HttpReply> LongJobs::Ask(Request request) {
  std::unique_lock lock(mutex_);
  if (is_stopping_) return ErrorReply(absl::UnavailableError("the server is stopping"));
  Forget();
  const auto known = std::ranges::find_if(jobs_, [&](const auto& job) {
    const bool is_fresh =
        request.polls && (!job->result || Clock::now() - job->finished < kBetweenPolls);
    return job->name == request.name && !job->is_abandoned &&
           (request.ages ? is_fresh && WithoutTime(job->commit) == WithoutTime(request.commit)
                         : job->commit == request.commit);
  });
  if (known != jobs_.end()) {
    jobs_.splice(jobs_.begin(), jobs_, known);
  } else if (!request.compute) {
    return ErrorReply(
        absl::AbortedError("no result of that commit is kept. Ask again without `commit`"));
  } else if (std::ranges::count_if(jobs_, [](const auto& job) { return !job->result; }) >=
             std::ptrdiff_t{kMostLongJobs}) {
    return ErrorReply(absl::UnavailableError("too many long jobs are under way. Try again"));
  } else {
    jobs_.push_front(
        std::make_shared<Job>(Job{request.name, request.commit, std::move(request.compute)}));
    changed_.notify_all();
  }
  const std::shared_ptr<Job> job = jobs_.front();
  if (request.polls) job->polled = Clock::now();
  if (const std::optional<absl::StatusOr<Pager>>& result = job->result) {
    if (!result->ok()) jobs_.pop_front();  // it may work next time
    lock.unlock();
    return PageOf(*result, request.parameters);
  }
  if (!request.polls) {
    job->waiters.push_back(std::move(request));
    return std::nullopt;
  }
  HttpReply reply{202};
  service::JsonLine(reply.body)
      .Count("done", job->done)
      .Count("total", job->total)
      .String("commit", job->commit);
  return reply;
}

bool LongJobs::IsWanted(const Job& job) const {
  return !is_stopping_ &&
         (Clock::now() - job.polled < kBetweenPolls ||
          !std::ranges::all_of(
              job.waiters, [](const Request& one) { return one.client.is_gone(); }));
}

void LongJobs::Forget() {
  size_t results = 0;
  jobs_.remove_if([&](const auto& job) {
    // One that was just polled for has yet to be fetched.
    const size_t most =
        kMostResults + (Clock::now() - job->polled < kBetweenPolls ? kMostLongJobs : 0);
    return job->result &&
           (job->is_abandoned || ++results > most || Clock::now() - job->finished > kResultsLast);
  });
}

void LongJobs::Run(Job& job, const Compute& compute) {
  const Work work{threads_, [&](uint64_t done, uint64_t total) {
                    const std::lock_guard lock(mutex_);
                    job.done = done;
                    job.total = total;
                    job.is_abandoned |= !IsWanted(job);
                    return !job.is_abandoned;
                  }};
  absl::StatusOr<Pager> result = NobodyWaits();
  const absl::Status thrown = Catching([&] {
    if (work.progress(0, 0)) result = compute(work);
    return absl::OkStatus();
  });
  if (!thrown.ok()) result = thrown;
  if (absl::IsCancelled(result.status())) result = NobodyWaits();

  std::unique_lock lock(mutex_);
  job.result = result;
  job.finished = Clock::now();
  const std::vector<Request> waiters = std::exchange(job.waiters, {});
  if (!result.ok() && !waiters.empty())
    jobs_.remove_if([&](const auto& one) { return one.get() == &job; });
  Forget();
  lock.unlock();
  for (const Request& one : waiters) one.client.answer(PageOf(result, one.parameters));
}

void LongJobs::Serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    Forget();
    const auto next = std::find_if(jobs_.rbegin(), jobs_.rend(),
                                   [](const auto& job) { return job->compute != nullptr; });
    if (next != jobs_.rend()) {
      // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the list may drop it meanwhile
      const std::shared_ptr<Job> job = *next;
      const Compute compute = std::exchange(job->compute, nullptr);
      lock.unlock();
      Run(*job, compute);
      lock.lock();
    } else if (is_stopping_) {
      return;
    } else {
      changed_.wait_for(lock, std::chrono::minutes(1));
    }
  }
}

}  // namespace docsim::cli
