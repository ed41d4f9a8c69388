#ifndef DOCSIM_CLI_SERVER_LONG_JOBS_H_
#define DOCSIM_CLI_SERVER_LONG_JOBS_H_

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/server/exchange.h"
#include "docsim/work.h"
#include "service/given_options.h"

namespace docsim::cli {

// Jobs over a whole commit, on threads of their own. Those who ask for the same share one, its
// result is kept for their further pages, and one that nobody waits for ends.
class LongJobs {
 public:
  // Makes the body of a reply from the result, for the parameters of one request.
  using Pager = std::function<absl::StatusOr<std::string>(const service::GivenOptions&)>;
  using Compute = std::function<absl::StatusOr<Pager>(const Work&)>;

  struct Request {
    std::string name;    // equal for equal work on one commit
    std::string commit;  // and after a "-" the time, if that matters
    bool ages = false;   // so that a result is good only for those who wait for it
    Compute compute;     // null if that commit is past, and only a known job will do
    bool polls = false;  // for 202 and the progress, in place of waiting
    service::GivenOptions parameters;
    Client client;
  };

  explicit LongJobs(int threads);
  ~LongJobs();

  // Nullopt if the client will be answered later.
  std::optional<HttpReply> Ask(Request request);

  // Cancels all, now and from now on.
  void Stop();

 private:
  using Clock = std::chrono::steady_clock;

  struct Job {
    std::string name;
    std::string commit;
    Compute compute;  // until it starts
    uint64_t done = 0;
    uint64_t total = 0;
    Clock::time_point polled;
    Clock::time_point finished;
    bool is_abandoned = false;
    std::vector<Request> waiters;
    std::optional<absl::StatusOr<Pager>> result;
  };

  void Serve();
  void Run(Job& job, const Compute& compute);
  bool IsWanted(const Job& job) const;  // under the lock
  void Forget();                        // the same

  const int threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<std::shared_ptr<Job>> jobs_;  // newest first
  bool is_stopping_ = false;
  std::vector<std::thread> runners_;
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SERVER_LONG_JOBS_H_
