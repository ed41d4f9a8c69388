#ifndef DOCSIM_CLI_SERVER_EMBEDDED_H_
#define DOCSIM_CLI_SERVER_EMBEDDED_H_

#include <optional>
#include <string_view>

namespace docsim::cli {

// A file under cli/server that the build has put into the binary, such as "page/index.html".
std::optional<std::string_view> Embedded(std::string_view name);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SERVER_EMBEDDED_H_
