#ifndef DOCSIM_CLI_SERVER_OPENAPI_H_
#define DOCSIM_CLI_SERVER_OPENAPI_H_

#include <span>
#include <string>

#include "cli/server/route.h"

namespace docsim::cli {

// As OpenAPI 3.1. Parameters and requests come from the table of options, and the other schemas
// from schemas.json.
std::string DescribeRoutes(std::span<const Route> routes);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SERVER_OPENAPI_H_
