#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/render/console.h"
#include "cli/render/progress.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/maintenance.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"

namespace docsim::cli {
namespace {

absl::Status RunCheck(const Arguments& arguments, Console& console) {
  Progress progress("Checking", console);
  RETURN_IF_ERROR(Check(arguments.operands()[0], progress.Track(arguments.options().threads),
                        arguments.options().open.memory));
  if (arguments.json()) {
    service::JsonLine(console.buffer()).True("ok");
  } else {
    console.Line("The index is sound.");
  }
  return absl::OkStatus();
}

}  // namespace

Command CheckCommand() {
  return {.name = "check",
          .operands = "INDEX",
          .summary = "Verify an index against its stored documents",
          .details =
              "Exits 0 if the index is sound. Otherwise it names what differs and the remedy, and "
              "exits 1. It blocks no reader and no writer.",
          .examples = {{"Before a backup", "docsim check news && docsim backup news backups"}},
          .run = RunCheck};
}

}  // namespace docsim::cli
