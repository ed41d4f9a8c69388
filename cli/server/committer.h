#ifndef DOCSIM_CLI_SERVER_COMMITTER_H_
#define DOCSIM_CLI_SERVER_COMMITTER_H_

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/server/exchange.h"
#include "docsim/writer.h"

namespace docsim::cli {

// One request's part of a commit.
class Change {
 public:
  virtual ~Change() = default;

  // It may be called again with another writer. It sets `has_written` before any step after which
  // an error would leave a part of it in the writer.
  virtual absl::Status Apply(Writer& writer, bool& has_written) = 0;

  // Once it is durable. The summary is of the whole commit.
  virtual absl::StatusOr<HttpReply> Reply(const CommitSummary& summary) = 0;
};

// Commits changes on a thread of its own. Those that arrive during one commit make up the next, and
// one that fails takes no other with it. It holds the write lock only while it commits.
class Committer {
 public:
  Committer(std::filesystem::path index, WriterOptions options);
  ~Committer();  // commits what was submitted

  void Submit(std::unique_ptr<Change> change, Client client);

  // From now on it does not wait long for another writer.
  void Hurry() { is_hurried_ = true; }

 private:
  struct Pending {
    std::unique_ptr<Change> change;
    Client client;
    absl::Status outcome;
  };

  void Serve();
  // Commits the changes at the start of `group`, and answers them. Returns their number.
  size_t Settle(std::span<Pending> group);
  // The summary, or the place of a change that failed after it had written: then nothing is
  // committed.
  absl::StatusOr<std::variant<CommitSummary, size_t>> Attempt(std::span<Pending> group);

  const std::filesystem::path index_;
  WriterOptions options_;
  std::atomic<bool> is_hurried_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Pending> waiting_;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SERVER_COMMITTER_H_
