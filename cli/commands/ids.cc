#include <string>

#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

absl::Status RunIds(const Arguments& arguments, Console& console) {
  const service::Conditions& where = arguments.options().search.where;
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  ASSIGN_OR_RETURN(const service::Texts ids, searcher.Select(where));
  WarnOf(searcher, where, console);
  for (const std::string& id : ids) {
    arguments.json() ? void(service::JsonLine(console.buffer()).String("id", id))
                     : console.Line(id);
    RETURN_IF_ERROR(console.FlushIfFull());
  }
  return absl::OkStatus();
}

}  // namespace

Command IdsCommand() {
  return {.name = "ids",
          .operands = "INDEX",
          .summary = "List the ids of the documents",
          .options = {service::kWhere},
          .examples = {{"Those without a label", "docsim ids news --where \"not label exists\""}},
          .run = RunIds};
}

}  // namespace docsim::cli
