#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "cli/render/console.h"
#include "cli/session/session.h"
#include "cli/usage/arguments.h"
#include "docsim/index.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "service/request_batch.h"

namespace docsim::cli {
namespace {

constexpr size_t kBlockBytes = size_t{1} << 20;
constexpr size_t kMaxLineBytes = size_t{64} << 20;
// Enough to keep the threads busy; few enough that the replies stay small and come soon.
constexpr size_t kBatchRequests = 256;

// Cuts the input into lines, and writes the reply to each.
class Responder {
 public:
  Responder(const SessionOptions& options, Console& console)
      : batch_(options.search, options.threads), console_(console) {}

  // Takes the next bytes of the input, and answers every line that they complete.
  absl::Status Take(std::string_view bytes, const absl::StatusOr<Searcher>& searcher) {
    for (size_t end; (end = bytes.find('\n')) != std::string_view::npos;) {
      Enqueue(bytes.substr(0, end));
      bytes.remove_prefix(end + 1);
      if (batch_.size() == kBatchRequests) RETURN_IF_ERROR(Answer(searcher));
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
    if (too_long_) {
      batch_.AddRefusal(
          UsageError("the request is longer than the limit of %d MiB", kMaxLineBytes >> 20));
    } else {
      batch_.Add(line_end);
    }
    held_ = std::string();
    too_long_ = false;
  }

  absl::Status Answer(const absl::StatusOr<Searcher>& searcher) {
    RETURN_IF_ERROR(batch_.Answer(searcher, console_.buffer(),
                                  [&](const absl::Status&) { return console_.FlushIfFull(); }));
    return console_.Flush();
  }

  service::RequestBatch batch_;
  Console& console_;
  std::string held_;  // the start of a line whose end has not arrived
  bool too_long_ = false;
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
