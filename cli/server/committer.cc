#include "cli/server/committer.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "docsim/message.h"
#include "docsim/status_macros.h"

namespace docsim::cli {

namespace {

HttpReply ReceiptOf(Change& change, const CommitSummary& summary) {
  HttpReply reply;
  const absl::Status status = Catching([&]() -> absl::Status {
    ASSIGN_OR_RETURN(reply, change.Reply(summary));
    return absl::OkStatus();
  });
  if (!status.ok())
    return ErrorReply(
        MakeError(absl::StatusCode::kInternal, "the change was made, but then: ", status));
  reply.is_receipt = true;
  return reply;
}

}  // namespace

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

absl::StatusOr<std::variant<CommitSummary, size_t>> Committer::Attempt(std::span<Pending> group) {
  absl::StatusOr<Writer> writer = Writer::Open(index_, options_);
  if (absl::IsNotFound(writer.status())) return IndexIsGone();
  RETURN_IF_ERROR(writer.status());
  for (size_t place = 0; place < group.size(); ++place) {
    Pending& one = group[place];
    bool has_written = false;
    one.outcome = one.change->Apply(*writer, has_written);
    if (one.outcome.ok()) continue;
    if (HttpStatusOf(one.outcome) >= 500) return one.outcome;
    if (has_written) return place;
  }
  ASSIGN_OR_RETURN(CommitSummary summary, writer->Commit());
  return summary;
}

// After a change that spoils the writer, those before it are committed by themselves. So no number
// of bad changes makes a good one run more than twice.
size_t Committer::Settle(std::span<Pending> group) {
  std::variant<CommitSummary, size_t> result = group.size();
  const absl::Status status = Catching([&]() -> absl::Status {
    while (const size_t* const sound = std::get_if<size_t>(&result)) {
      group = group.first(std::min(*sound + 1, group.size()));
      if (*sound == 0) break;
      ASSIGN_OR_RETURN(result, Attempt(group.first(*sound)));
    }
    return absl::OkStatus();
  });
  // A refusal may rest on an earlier change of the group, so it too waits for the commit.
  for (Pending& one : group) {
    const absl::Status& outcome = status.ok() ? one.outcome : status;
    one.client.answer(outcome.ok() ? ReceiptOf(*one.change, std::get<CommitSummary>(result))
                                   : ErrorReply(outcome));
  }
  return group.size();
}

void Committer::Serve() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !waiting_.empty() || is_closing_; });
    if (waiting_.empty()) return;
    std::vector<Pending> group = std::exchange(waiting_, {});
    lock.unlock();
    for (std::span<Pending> rest = group; !rest.empty();) rest = rest.subspan(Settle(rest));
  }
}

}  // namespace docsim::cli
