#include "cli/commands/commands.h"

#include <string>

#include "cli/usage/arguments.h"
#include "docsim/suggest.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {

std::vector<Command> Commands() {
  std::vector<Command> commands;
  for (const auto describe :
       {AddCommand,     SyncCommand,     UpdateCommand,     RemoveCommand,    QueryCommand,
        ServeCommand,   CompareCommand,  MatchCommand,      NeighborsCommand, DuplicatesCommand,
        DedupeCommand,  ClassifyCommand, EvalCommand,       GetCommand,       IdsCommand,
        TermsCommand,   TokensCommand,   StopwordsCommand,  ExportCommand,    StatsCommand,
        CheckCommand,   ReindexCommand,  CompactCommand,    BackupCommand,    BackupsCommand,
        RestoreCommand, SalvageCommand,  CompletionCommand, ManualCommand,    HelpCommand}) {
    std::vector<Option>& options = commands.emplace_back(describe()).options;
    options.insert(options.end(), {kJson, service::kThreads, service::kMemory, kHelp});
  }
  return commands;
}

absl::StatusOr<Command> FindCommand(std::string_view name) {
  std::vector<std::string> names;
  for (Command& command : Commands()) {
    if (command.name == name) return std::move(command);
    names.emplace_back(command.name);
  }
  if (name.starts_with('-')) {
    return UsageError("the command comes before %s. `docsim --help` lists them.", name);
  }
  return UsageError("unknown command \"%s\".%s `docsim --help` lists them.", name,
                    DidYouMean(name, names));
}

}  // namespace docsim::cli
