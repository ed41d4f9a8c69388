#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "cli/render/hits.h"
#include "cli/session/request.h"
#include "cli/session/session.h"
#include "cli/usage/arguments.h"
#include "docsim/status_macros.h"

namespace docsim::cli {
namespace {

constexpr size_t kBlockBytes = size_t{1} << 20;
constexpr size_t kMaxLineBytes = size_t{64} << 20;
// Enough to keep the threads busy; few enough that the replies stay small and come soon.
constexpr size_t kBatchRequests = 256;

// Gathers requests into batches, and writes their replies in order.
class Responder {
 public:
  Responder(const SessionOptions& options, Console& console)
      : parser_(options), threads_(options.threads), console_(console) {}

  // Takes the next bytes of the input, and answers every line that they complete.
  absl::Status Take(std::string_view bytes, const absl::StatusOr<Searcher>& searcher) {
    for (size_t end; (end = bytes.find('\n')) != std::string_view::npos;) {
      Enqueue(bytes.substr(0, end));
      bytes.remove_prefix(end + 1);
      if (faults_.size() == kBatchRequests) RETURN_IF_ERROR(Answer(searcher));
    }
    Hold(bytes);
    return Answer(searcher);
  }

  bool holds_part_of_a_line() const { return too_long_ || !held_.empty(); }

 private:
  void Hold(std::string_view part) {
    too_long_ |= held_.size() + part.size() > kMaxLineBytes;
    if (!too_long_) held_ += part;
  }

  void Enqueue(std::string_view line_end) {
    if (holds_part_of_a_line()) {
      Hold(line_end);
      line_end = held_;
    }
    absl::StatusOr<Searcher::Request> request =
        too_long_ ? UsageError("the request is longer than %d MiB. Name a \"file\" instead.",
                               kMaxLineBytes >> 20)
                  : parser_.Parse(line_end);
    faults_.push_back(request.status());
    if (request.ok()) requests_.push_back(*std::move(request));
    held_.clear();
    too_long_ = false;
  }

  absl::Status Answer(const absl::StatusOr<Searcher>& searcher) {
    if (faults_.empty()) return absl::OkStatus();
    using Results = std::vector<absl::StatusOr<std::vector<Hit>>>;
    const Results results = searcher.ok() ? searcher->SearchMany(requests_, {.threads = threads_})
                                          : Results(requests_.size(), searcher.status());
    size_t next = 0;
    for (const absl::Status& fault : faults_) {
      JsonLine reply(console_.buffer());
      if (!fault.ok()) {
        reply.Error(fault);
      } else if (const size_t i = next++; results[i].ok()) {
        AppendHits(*results[i], requests_[i].options, reply);
      } else {
        reply.Error(results[i].status());
      }
    }
    faults_.clear();
    requests_.clear();
    return console_.Flush();
  }

  RequestParser parser_;
  int threads_;
  Console& console_;
  std::string held_;  // the start of a line whose end has not arrived
  bool too_long_ = false;
  std::vector<absl::Status> faults_;  // for each line of the batch; OK if it is in `requests_`
  std::vector<Searcher::Request> requests_;
};

}  // namespace

absl::Status RunPipe(const Index& index, const SessionOptions& options, Console& console) {
  Responder responder(options, console);
  const auto block = std::make_unique_for_overwrite<char[]>(kBlockBytes);
  while (true) {
    const ssize_t size = read(STDIN_FILENO, block.get(), kBlockBytes);
    if (size > 0) {
      // Looking after the read covers every commit that finished before these requests were sent.
      RETURN_IF_ERROR(responder.Take({block.get(), static_cast<size_t>(size)}, index.Latest()));
    } else if (size == 0) {
      return responder.holds_part_of_a_line() ? responder.Take("\n", index.Latest())
                                              : absl::OkStatus();
    } else if (!AwaitRetry(STDIN_FILENO, POLLIN)) {
      return absl::InternalError(absl::StrFormat("cannot read requests: %s", std::strerror(errno)));
    }
  }
}

}  // namespace docsim::cli
