#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/render/console.h"
#include "cli/render/records.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/maintenance.h"
#include "docsim/status_macros.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

absl::Status RunRestore(const Arguments& arguments, Console& console) {
  const std::string& index = arguments.operands()[1];
  ASSIGN_OR_RETURN(const BackupInfo backup,
                   Restore(arguments.operands()[0], index, arguments.options().ForRestore()));
  if (!arguments.json()) console.Line(absl::StrFormat("Restored %s from:", index));
  PrintBackups({&backup, 1}, arguments.json(), console);
  return absl::OkStatus();
}

}  // namespace

Command RestoreCommand() {
  return {.name = "restore",
          .operands = "DIR INDEX",
          .min_operands = 2,
          .max_operands = 2,
          .summary = "Make an index from a backup",
          .details = "The backup is verified first. If anything fails, INDEX stays as it was.",
          .options = {service::kBackup, service::kReplaceIndex, service::kWait},
          .examples = {{"The newest, as a new index", "docsim restore backups news-copy"},
                       {"Go back in time", "docsim restore backups news --backup 3 --replace"}},
          .run = RunRestore};
}

}  // namespace docsim::cli
