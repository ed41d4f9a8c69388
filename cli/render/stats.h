#ifndef DOCSIM_CLI_RENDER_STATS_H_
#define DOCSIM_CLI_RENDER_STATS_H_

#include "absl/status/status.h"
#include "cli/render/console.h"
#include "docsim/searcher.h"

namespace docsim::cli {

absl::Status PrintStats(const Searcher& searcher, bool as_json, Console& console);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_STATS_H_
