#ifndef DOCSIM_CLI_USAGE_HELP_H_
#define DOCSIM_CLI_USAGE_HELP_H_

#include <span>
#include <string>
#include <string_view>

#include "cli/render/console.h"
#include "cli/usage/command.h"
#include "service/option.h"

namespace docsim::cli {

inline constexpr std::string_view kTagline = "find the documents that are like this one";

std::string_view Version();

// "docsim get INDEX ID [flags]"
std::string UsageLine(const Command& command);

std::string ChoicesOf(const Option& option, std::string_view separator);

// Its help, with its values and whether it may be repeated.
std::string Describe(const Option& option);

void PrintOverview(std::span<const Command> commands, Console& console);
void PrintHelp(const Command& command, Console& console);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_USAGE_HELP_H_
