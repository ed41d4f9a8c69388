#ifndef DOCSIM_CLI_SERVER_TARGET_H_
#define DOCSIM_CLI_SERVER_TARGET_H_

#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "service/given_options.h"
#include "service/option.h"

namespace docsim::cli {

// Without the %XX escapes. InvalidArgument if one is broken.
absl::StatusOr<std::string> Unescaped(std::string_view text);

// From the part of a URL after its "?". A switch takes true, false or nothing. No error shows a
// parameter that is not known, which might be a token.
absl::StatusOr<service::GivenOptions> ReadParameters(std::string_view query,
                                                     std::span<const service::Option> known);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SERVER_TARGET_H_
