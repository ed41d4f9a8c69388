#include "cli/commands/commands.h"
#include "cli/render/records.h"
#include "cli/usage/flags.h"
#include "docsim/maintenance.h"

namespace docsim::cli {
namespace {

constexpr Flag kBackup{"--backup", "N", "The backup's number (default: the newest)"};
constexpr Flag kReplaceIndex{"--replace", "", "Replace the index if it exists"};

absl::Status RunRestore(const Arguments& arguments, Console& console) {
  RestoreOptions options{.replace = arguments.Has(kReplaceIndex)};
  ASSIGN_OR_RETURN(options.backup, arguments.Count<uint32_t>(kBackup));
  RETURN_IF_ERROR(ReadWait(arguments, options.wait));
  const std::string& index = arguments.operands()[1];
  ASSIGN_OR_RETURN(const BackupInfo backup, Restore(arguments.operands()[0], index, options));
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
          .flags = {kBackup, kReplaceIndex, kWait},
          .examples = {{"The newest, as a new index", "docsim restore backups news-copy"},
                       {"Go back in time", "docsim restore backups news --backup 3 --replace"}},
          .run = RunRestore};
}

}  // namespace docsim::cli
