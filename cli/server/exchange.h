#ifndef DOCSIM_CLI_SERVER_EXCHANGE_H_
#define DOCSIM_CLI_SERVER_EXCHANGE_H_

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace docsim::cli {

struct HttpRequest {
  std::string method;  // GET for HEAD
  std::string target;
  // A header that comes twice has its values joined by a comma.
  std::optional<std::string> host, origin, fetch_site, authorization, content_type;
  std::string body;
};

struct HttpReply {
  int status = 200;
  std::string body;
  std::string_view type = "application/json";
  std::vector<std::pair<std::string_view, std::string>> headers;
  bool is_receipt = false;  // of a change, so that it must not give way to "try again"
};

// The way back to a request's client. For any thread, until it has been answered, which must be
// once.
struct Client {
  std::function<void(HttpReply)> answer;
  std::function<bool()> is_gone;
};

// The status that suits an outcome of the library.
int HttpStatusOf(const absl::Status& outcome);

// {"error": {"code", "message"}}, by default with that status.
HttpReply ErrorReply(const absl::Status& error, std::optional<int> status = std::nullopt);

// In place of NotFound, which a client would take to be about its document.
inline absl::Status IndexIsGone() {
  return absl::UnavailableError("the index is no longer at its path");
}

inline absl::Status NobodyWaits() {
  return absl::CancelledError("the server is stopping, or the client has closed its side");
}

// Calls `work`, and turns an exception into an error.
absl::Status Catching(absl::FunctionRef<absl::Status()> work);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SERVER_EXCHANGE_H_
