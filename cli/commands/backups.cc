#include <vector>

#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/render/console.h"
#include "cli/render/records.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/maintenance.h"
#include "docsim/status_macros.h"
#include "service/option.h"

namespace docsim::cli {
namespace {

constexpr Option kVerify{.name = "verify", .help = "Read every file and check its checksum"};

absl::Status RunBackups(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const std::vector<BackupInfo> backups,
                   ListBackups(arguments.operands()[0], arguments.Has(kVerify)));
  PrintBackups(backups, arguments.json(), console);
  if (!arguments.json() && (backups.empty() || arguments.Has(kVerify))) {
    console.Line(backups.empty() ? "No backups." : "Every backup is sound.");
  }
  return absl::OkStatus();
}

}  // namespace

Command BackupsCommand() {
  return {.name = "backups",
          .operands = "DIR",
          .summary = "List or verify the backups in a folder",
          .options = {kVerify},
          .examples = {{"Make sure that they can be restored", "docsim backups backups --verify"}},
          .run = RunBackups};
}

}  // namespace docsim::cli
