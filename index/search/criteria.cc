#include "index/search/criteria.h"

#include <algorithm>

#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/scoring/similarity.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

absl::StatusOr<Criteria> Criteria::Of(const SearchContext& context, const SearchOptions& options,
                                      bool labelled) {
  if (options.k == 0) return BadArgument(OptionName{"k"}, " must be at least 1");
  const Snapshot& snapshot = context.snapshot();
  Criteria criteria{Scoring(options.measure, options.weighting, snapshot.settings().preset),
                    std::clamp<size_t>(snapshot.commit().documents(), 1, options.k)};
  ASSIGN_OR_RETURN(criteria.least_value, criteria.scoring.similarity().LeastValue(options));
  ASSIGN_OR_RETURN(criteria.selection, context.Select({options.where, options.scope, labelled}));
  if (!options.scope.empty()) {
    ASSIGN_OR_RETURN(criteria.scope, context.Select({.scope = options.scope}));
  }
  return criteria;
}

absl::StatusOr<Criteria> Criteria::OfPairs(const SearchContext& context,
                                           const DuplicateOptions& options) {
  const auto suits = [](const MeasureInfo& info) { return info.finds_duplicates(); };
  if (!suits(InfoOf(options.measure))) {
    return BadArgument("duplicates are found by ", NamesOfMeasures(suits), ", not ",
                       Name(options.measure));
  }
  if (!(options.min_score > 0)) return BadArgument(OptionName{"min_score"}, " must be above 0");
  return Of(context, {.measure = options.measure,
                      .weighting = options.weighting,
                      .min_score = options.min_score,
                      .where = options.where});
}

}  // namespace docsim
