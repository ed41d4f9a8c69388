#include "cli/server/committer.h"

#include <chrono>
#include <utility>

#include "docsim/status_macros.h"

namespace docsim::cli {

Committer::Committer(std::filesystem::path index, WriterOptions options)
    : index_(std::move(index)), options_(std::move(options)) {
  options_.on_wait = [this](std::chrono::duration<double> waited) {
    return !is_hurried_ || waited < std::chrono::seconds(1);
  };
  thread_ = std::thread([this] { Serve(); });
}

Committer::~Committer() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Committer::Submit(std::unique_ptr<Change> change, Client client) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back({std::move(change), std::move(client)});
  changed_.notify_all();
}

absl::StatusOr<std::optional<CommitSummary>> Committer::Attempt(std::vector<Pending>& group) {
  absl::StatusOr<Writer> writer = Writer::Open(index_, options_);
  if (absl::IsNotFound(writer.status())) return IndexIsGone();
  RETURN_IF_ERROR(writer.status());
  for (Pending& one : group) {
    if (one.is_dropped) continue;
    bool has_written = false;
    one.outcome = one.change->Apply(*writer, has_written);
    if (one.outcome.ok()) continue;
    if (HttpStatusOf(one.outcome) >= 500) return one.outcome;
    one.is_dropped = has_written;
    if (one.is_dropped) return std::nullopt;
  }
  return writer->Commit();
}

void Committer::Serve() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !waiting_.empty() || is_closing_; });
    if (waiting_.empty()) return;
    std::vector<Pending> group = std::exchange(waiting_, {});
    lock.unlock();

    std::optional<CommitSummary> summary;
    const absl::Status status = Catching([&]() -> absl::Status {
      while (!summary) {
        ASSIGN_OR_RETURN(summary, Attempt(group));
      }
      return absl::OkStatus();
    });
    // A refusal may rest on an earlier change of the group, so it too waits for the commit.
    for (Pending& one : group) {
      const absl::Status& outcome = status.ok() ? one.outcome : status;
      one.client.answer(outcome.ok() ? one.change->Reply(summary.value()) : ErrorReply(outcome));
    }
  }
}

}  // namespace docsim::cli
