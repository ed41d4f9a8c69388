#ifndef DOCSIM_CLI_SESSION_PROMPT_COMMANDS_H_
#define DOCSIM_CLI_SESSION_PROMPT_COMMANDS_H_

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/render/console.h"
#include "cli/usage/command.h"
#include "docsim/condition.h"
#include "docsim/message.h"
#include "docsim/searcher.h"

namespace docsim::cli {

// The options of a search, then what the prompt can do.
std::vector<Option> PromptCommands();

// :min-score. An option that the prompt does not have is a flag of the command.
std::string AsPromptCommand(const OptionName& option);
std::string CommandOf(const Option& option);

// The first word, and the rest.
std::pair<std::string, std::string> SplitCommand(std::string_view line);

// ":help" for "help" or "?", and ":quit" for "exit", "quit" or ":q". Any other line stays.
std::string WithoutNicknames(std::string line);

void PrintPromptHelp(Console& console);

// The whole lines that `typed` could become. Titles are those that meet `scope`.
std::vector<std::string> CompleteLine(const Searcher& searcher, std::span<const Condition> scope,
                                      std::string_view typed);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SESSION_PROMPT_COMMANDS_H_
