#ifndef DOCSIM_CLI_USAGE_COMMAND_H_
#define DOCSIM_CLI_USAGE_COMMAND_H_

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "service/option.h"

// The one description of the command line. Parsing, help, completion and the manual all read it.

namespace docsim::cli {

class Arguments;
class Console;

using service::Kind;
using service::Option;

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
  std::vector<Option> options;
  std::vector<Example> examples;
  absl::Status (*run)(const Arguments&, Console&) = nullptr;
};

// Flags of several commands that mean nothing to other front ends.
inline constexpr Option kJson{.name = "json", .help = "Print one JSON value a line"};
inline constexpr Option kCsv{.name = "csv", .help = "Print CSV"};
inline constexpr Option kHelp{.name = "help", .help = "Show this help"};
inline constexpr Option kVector{.name = "vector",
                                .help = "Show its terms with their counts and weights"};
inline constexpr Option kPairs{.name = "pairs",
                               .help = "List each pair with its score, not groups"};
inline constexpr Option kFile{"file", Kind::kText, "FILE",
                              "Take the text from a file; - is standard input"};

inline std::string FlagOf(const Option& option) { return service::AsFlag(option.Mention()); }

inline bool TakesPath(const Option& option) {
  return option.placeholder == "FILE" || option.placeholder == "DIR" ||
         option.placeholder == "INDEX";
}

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_USAGE_COMMAND_H_
