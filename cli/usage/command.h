#ifndef DOCSIM_CLI_USAGE_COMMAND_H_
#define DOCSIM_CLI_USAGE_COMMAND_H_

#include <cstddef>
#include <limits>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

// The one description of the command line. Parsing, help, completion and the manual all read it.

namespace docsim::cli {

class Arguments;
class Console;

struct Flag {
  std::string_view name;   // with its dashes
  std::string_view value;  // what the help calls its value; empty for a switch
  std::string_view help;
  std::string_view choices;  // values to complete, separated by spaces
  bool repeatable = false;

  bool takes_path() const { return value == "FILE" || value == "DIR" || value == "INDEX"; }
};

struct Example {
  std::string_view purpose;
  std::string_view line;
};

inline constexpr size_t kAnyNumber = std::numeric_limits<size_t>::max();

struct Command {
  std::string_view name;
  std::string_view operands;  // as the usage line shows them
  size_t min_operands = 1;
  size_t max_operands = 1;
  std::string_view summary;
  std::string_view details;
  std::vector<Flag> flags;
  std::vector<Example> examples;
  absl::Status (*run)(const Arguments&, Console&) = nullptr;
};

// Every command takes these.
inline constexpr Flag kJson{"--json", "", "Print one JSON value a line"};
inline constexpr Flag kThreads{"--threads", "N", "Use at most N threads (default: every core)"};
inline constexpr Flag kMemory{"--memory", "SIZE",
                              "The memory to work in, such as 512M (default: half of what the "
                              "process may use, at most 4G)"};
inline constexpr Flag kHelp{"--help", "", "Show this help"};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_USAGE_COMMAND_H_
