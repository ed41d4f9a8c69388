#include "cli/server/guard.h"

#include <arpa/inet.h>

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "docsim/message.h"

namespace docsim::cli {
namespace {

// Of "Example.org:80" or "[::1]": in lower case, without the port and brackets. Empty if it is
// none.
std::string NameIn(std::string_view authority) {
  const bool has_brackets = authority.starts_with('[');
  const size_t end = std::min(authority.find(has_brackets ? ']' : ':'), authority.size());
  if (has_brackets && end == authority.size()) return "";
  const std::string_view name = authority.substr(has_brackets, end - has_brackets);
  const std::string_view port = authority.substr(end + has_brackets);
  const auto is_of_name = [](char byte) {
    return absl::ascii_isalnum(byte) || std::string_view("-._:").contains(byte);
  };
  const bool is_sound =
      std::ranges::all_of(name, is_of_name) &&
      (port.empty() ||
       (port[0] == ':' && std::ranges::all_of(port.substr(1), absl::ascii_isdigit)));
  return is_sound ? absl::AsciiStrToLower(std::string(name)) : "";
}

bool IsAddress(const std::string& name, bool must_be_loopback) {
  if (in_addr v4{}; inet_pton(AF_INET, name.c_str(), &v4) == 1)
    return !must_be_loopback || name.starts_with("127.");
  in6_addr v6{};
  return inet_pton(AF_INET6, name.c_str(), &v6) == 1 &&
         (!must_be_loopback || IN6_IS_ADDR_LOOPBACK(&v6));
}

// Its time depends on the length of `given` alone.
bool IsSecret(std::string_view given, std::string_view secret) {
  volatile size_t difference = given.size() ^ secret.size();
  for (size_t i = 0; i < given.size(); ++i)
    difference = difference | static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  return difference == 0;
}

}  // namespace

Guard::Guard(std::span<const std::string> names, bool is_public, std::optional<std::string> token)
    : is_public_(is_public), token_(std::move(token)) {
  for (const std::string& name : names) {
    if (!NameIn(name).empty()) names_.push_back(NameIn(name));
  }
}

absl::Status Guard::CheckName(std::string_view name) {
  if (!NameIn(name).empty()) return absl::OkStatus();
  return BadArgument(OptionName{"allow_host"}, " needs a name such as docs.example.org, not \"",
                     name, "\"");
}

absl::Status Guard::CheckHostAndOrigin(const HttpRequest& request) const {
  const std::string host = request.host.value_or("");
  const std::string name = NameIn(host);
  if (name != "localhost" && !IsAddress(name, !is_public_) &&
      !std::ranges::contains(names_, name)) {
    return absl::PermissionDeniedError(
        "the Host header does not name this server. Behind a proxy, start it with --allow-host");
  }
  if (!request.origin) return absl::OkStatus();
  absl::string_view origin = *request.origin;
  // A proxy may have put its own name for the server into Host.
  const bool is_own =
      (absl::ConsumePrefix(&origin, "http://") || absl::ConsumePrefix(&origin, "https://")) &&
      (absl::EqualsIgnoreCase(origin, host) ||
       std::ranges::contains(names_, absl::AsciiStrToLower(origin)));
  return is_own ? absl::OkStatus()
                : absl::PermissionDeniedError("a page of another origin may not use this server");
}

absl::Status Guard::CheckRight(const HttpRequest& request) const {
  if (request.fetch_site && request.fetch_site != "same-origin" && request.fetch_site != "none")
    return absl::PermissionDeniedError("a page of another site may not use this server");
  if (!token_) return absl::OkStatus();
  constexpr std::string_view kScheme = "Bearer ";
  const std::string header = request.authorization.value_or("");
  if (!absl::StartsWithIgnoreCase(header, std::string(kScheme)))
    return absl::UnauthenticatedError(
        "send the server's token in the header Authorization: Bearer TOKEN");
  return IsSecret(std::string_view(header).substr(kScheme.size()), *token_)
             ? absl::OkStatus()
             : absl::UnauthenticatedError("the token is wrong");
}

}  // namespace docsim::cli
