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
      : parser_(options.search), threads_(options.threads), console_(console) {}

  // Takes the next bytes of the input, and answers every line that they complete.
  absl::Status Take(std::string_view bytes, const absl::StatusOr<Searcher>& searcher) {
    for (size_t end; (end = bytes.find('\n')) != std::string_view::npos;) {
      Enqueue(bytes.substr(0, end));
      bytes.remove_prefix(end + 1);
      if (lines_.size() == kBatchRequests) RETURN_IF_ERROR(Answer(searcher));
    }
    Hold(bytes);
    return Answer(searcher);
  }

  bool holds_part_of_a_line() const { return too_long_ || !held_.empty(); }

 private:
  struct Line {
    absl::Status fault;  // OK if it is in `requests_`
    std::optional<std::string> id;
  };

  void Hold(std::string_view part) {
    too_long_ |= held_.size() + part.size() > kMaxLineBytes;
    if (!too_long_) held_ += part;
  }

  void Enqueue(std::string_view line_end) {
    if (holds_part_of_a_line()) {
      Hold(line_end);
      line_end = held_;
    }
    ParsedRequest request =
        too_long_ ? ParsedRequest{UsageError("the request is longer than the limit of %d MiB",
                                             kMaxLineBytes >> 20)}
                  : parser_.Parse(line_end);
    lines_.push_back({request.search.status(), std::move(request.id)});
    if (request.search.ok()) requests_.push_back(*std::move(request.search));
    held_ = std::string();
    too_long_ = false;
  }

  // Answers the next line.
  void Reply(const absl::StatusOr<std::vector<Hit>>& hits, const SearchOptions& options = {},
             std::span<const std::string> warnings = {}) {
    JsonLine reply(console_.buffer());
    if (const auto& id = lines_[answered_++].id)
      reply.Member({"request_id", *id, /*is_json=*/true});
    hits.ok() ? AppendHits(*hits, options, reply) : void(reply.Error(hits.status()));
    if (!warnings.empty()) reply.Strings("warnings", warnings);
  }

  void ReplyToFaults() {
    while (answered_ < lines_.size() && !lines_[answered_].fault.ok())
      Reply(lines_[answered_].fault);
  }

  absl::Status Answer(const absl::StatusOr<Searcher>& searcher) {
    const auto reply = [&](size_t i, const absl::StatusOr<std::vector<Hit>>& hits) {
      const SearchOptions& options = requests_[i].options;
      std::vector<std::string> warnings;
      if (hits.ok() && !options.where.empty()) {
        warnings = searcher->Warnings(options.where, options.scope).value_or(warnings);
      }
      ReplyToFaults();
      Reply(hits, options, warnings);
      return console_.FlushIfFull();
    };
    if (searcher.ok()) {
      RETURN_IF_ERROR(searcher->SearchEach(requests_, reply, {threads_}));
    } else {
      for (size_t i = 0; i < requests_.size(); ++i) RETURN_IF_ERROR(reply(i, searcher.status()));
    }
    ReplyToFaults();
    lines_.clear();
    requests_.clear();
    answered_ = 0;
    return console_.Flush();
  }

  RequestParser parser_;
  int threads_;
  Console& console_;
  std::string held_;  // the start of a line whose end has not arrived
  bool too_long_ = false;
  std::vector<Line> lines_;  // of the batch
  size_t answered_ = 0;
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
