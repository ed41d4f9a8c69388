#ifndef DOCSIM_CLI_RENDER_STATS_H_
#define DOCSIM_CLI_RENDER_STATS_H_

#include "cli/render/console.h"
#include "docsim/searcher.h"

namespace docsim::cli {

void PrintStats(const Stats& stats, bool as_json, Console& console);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_STATS_H_
