#include "cli/commands/commands.h"
#include "cli/render/records.h"
#include "cli/usage/flags.h"
#include "docsim/maintenance.h"

namespace docsim::cli {
namespace {

constexpr Flag kKeep{"--keep", "N", "Then delete all but the N newest backups"};

absl::Status RunBackup(const Arguments& arguments, Console& console) {
  BackupOptions options;
  ASSIGN_OR_RETURN(options.keep, arguments.Count<uint32_t>(kKeep));
  RETURN_IF_ERROR(ReadWait(arguments, options.wait));
  ASSIGN_OR_RETURN(const BackupInfo backup,
                   Backup(arguments.operands()[0], arguments.operands()[1], options));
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
          .flags = {kKeep, kWait},
          .examples = {{"Nightly, keeping a week", "docsim backup news backups --keep 7"}},
          .run = RunBackup};
}

}  // namespace docsim::cli
