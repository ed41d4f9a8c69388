#ifndef DOCSIM_CLI_SERVER_GUARD_H_
#define DOCSIM_CLI_SERVER_GUARD_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "cli/server/exchange.h"

namespace docsim::cli {

// Who may ask. Its errors are PermissionDenied and Unauthenticated, and show nothing of the token.
class Guard {
 public:
  // Beside `names`, a request may call the server "localhost" or by an address: a loopback one, or
  // any if it `is_public`. A page elsewhere can make a browser use only a name of its own.
  Guard(std::span<const std::string> names, bool is_public, std::optional<std::string> token);

  // InvalidArgument unless it is a host's name, with a port or none.
  static absl::Status CheckName(std::string_view name);

  absl::Status CheckHostAndOrigin(const HttpRequest& request) const;
  // For a request for data: that no other site made a browser send it, and that it has the token.
  absl::Status CheckRight(const HttpRequest& request) const;

 private:
  std::vector<std::string> names_;
  bool is_public_;
  std::optional<std::string> token_;
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SERVER_GUARD_H_
