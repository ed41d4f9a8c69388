#include "absl/status/status.h"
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

absl::Status RunBackup(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const BackupInfo backup, Backup(arguments.operands()[0], arguments.operands()[1],
                                                   arguments.options().ForBackup()));
  PrintBackups({&backup, 1}, arguments.json(), console);
  return absl::OkStatus();
}

}  // namespace

Command BackupCommand() {
  return {.name = "backup",
          .operands = "INDEX DIR",
          .min_operands = 2,
          .max_operands = 2,
          .summary = "Back up an index, copying only what is new",
          .details =
              "It is safe while others read and write. DIR must be new, empty, or hold only this "
              "index's backups.",
          .options = {service::kKeep, service::kWait},
          .examples = {{"Nightly, keeping a week", "docsim backup news backups --keep 7"}},
          .run = RunBackup};
}

}  // namespace docsim::cli
