#include "cli/usage/help.h"

#include "cli/commands/commands.h"

namespace docsim::cli {
namespace {

absl::Status RunHelp(const Arguments& arguments, Console& console) {
  if (arguments.operands().empty()) {
    PrintOverview(Commands(), console);
  } else {
    ASSIGN_OR_RETURN(const Command command, FindCommand(arguments.operands()[0]));
    PrintHelp(command, console);
  }
  return absl::OkStatus();
}

}  // namespace

Command HelpCommand() {
  return {.name = "help",
          .operands = "[COMMAND]",
          .min_operands = 0,
          .summary = "List the commands, or explain one",
          .examples = {{"The flags of add", "docsim help add"}},
          .run = RunHelp};
}

}  // namespace docsim::cli
