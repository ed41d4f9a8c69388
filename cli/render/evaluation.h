#ifndef DOCSIM_CLI_RENDER_EVALUATION_H_
#define DOCSIM_CLI_RENDER_EVALUATION_H_

#include <span>
#include <variant>

#include "cli/render/console.h"
#include "docsim/jobs.h"
#include "docsim/query.h"
#include "docsim/settings.h"
#include "docsim/truth.h"

namespace docsim::cli {

// One way to search, and how well it agrees with the labels or with known pairs.
struct Trial {
  SearchOptions options;
  std::variant<Evaluation, Retrieval> figures;

  double merit() const;  // precision at k, or nDCG
};

void PrintTrialJson(const Trial& trial, Preset preset, Console& console);
void PrintTrial(const Trial& trial, Console& console);
void PrintRanking(std::span<const Trial> trials, Preset preset,
                  Console& console);  // a row for each

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_EVALUATION_H_
