#ifndef DOCSIM_CLI_COMMANDS_COMMANDS_H_
#define DOCSIM_CLI_COMMANDS_COMMANDS_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/usage/command.h"

namespace docsim::cli {

// In the order of the help, each with the flags that all take.
std::vector<Command> Commands();

// InvalidArgument, with a suggestion, for an unknown name.
absl::StatusOr<Command> FindCommand(std::string_view name);

// Each is in the file of its name.
Command AddCommand();
Command BackupCommand();
Command BackupsCommand();
Command CheckCommand();
Command ClassifyCommand();
Command CompactCommand();
Command CompareCommand();
Command CompletionCommand();
Command DedupeCommand();
Command DuplicatesCommand();
Command EvalCommand();
Command ExportCommand();
Command GetCommand();
Command HelpCommand();
Command IdsCommand();
Command ManualCommand();
Command MatchCommand();
Command NeighborsCommand();
Command QueryCommand();
Command ServeCommand();
Command ReindexCommand();
Command RemoveCommand();
Command RestoreCommand();
Command SalvageCommand();
Command StatsCommand();
Command StopwordsCommand();
Command SyncCommand();
Command TermsCommand();
Command TokensCommand();
Command UpdateCommand();

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_COMMANDS_COMMANDS_H_
