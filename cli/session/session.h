#ifndef DOCSIM_CLI_SESSION_SESSION_H_
#define DOCSIM_CLI_SESSION_SESSION_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "cli/render/console.h"
#include "docsim/index.h"
#include "docsim/input.h"
#include "docsim/query.h"

// Many queries on an index that stays open. Each answer reflects the latest commit.

namespace docsim::cli {

struct SessionOptions {
  SearchOptions search;  // the defaults of every query; its `scope` binds them all
  InputOptions input;    // for a file that is named at the prompt
  int threads = 0;
  bool json = false;  // at the prompt; a pipe always gets JSON
  std::map<std::string_view, std::vector<std::string>> words;  // that set `search`, by option
};

// Writes one JSON line for each line of standard input, until that ends.
absl::Status RunPipe(const Index& index, const SessionOptions& options, Console& console);

// Takes queries and commands from a person at the terminal.
absl::Status RunPrompt(const Index& index, const SessionOptions& options, Console& console);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SESSION_SESSION_H_
