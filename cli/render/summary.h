#ifndef DOCSIM_CLI_RENDER_SUMMARY_H_
#define DOCSIM_CLI_RENDER_SUMMARY_H_

#include <cstdint>

#include "cli/render/console.h"
#include "docsim/input.h"
#include "docsim/writer.h"
#include "service/json_line.h"

namespace docsim::cli {

// For people. `verb` leads it, as in "Added".
void PrintSummary(const char* verb, const CommitSummary& summary, uint64_t bad,
                  const InputReport& report, Console& console);

void PrintWarnings(const CommitSummary& summary, const InputReport& report, Console& console);

// The sentence that ends a removal, or its dry run.
void PrintRemoval(uint64_t removed, uint64_t left, bool dry_run, Console& console);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_SUMMARY_H_
