#ifndef DOCSIM_INDEX_SEARCH_CRITERIA_H_
#define DOCSIM_INDEX_SEARCH_CRITERIA_H_

#include <memory>

#include "absl/status/statusor.h"
#include "docsim/jobs.h"
#include "docsim/query.h"
#include "index/scoring/scoring.h"
#include "index/search/context.h"
#include "index/snapshot/selection.h"

namespace docsim {

// A search's options, checked and resolved against a commit.
struct Criteria {
  // With `labelled`, only documents with a label are selected.
  static absl::StatusOr<Criteria> Of(const SearchContext& context, const SearchOptions& options,
                                     bool labelled = false);
  static absl::StatusOr<Criteria> OfPairs(const SearchContext& context,
                                          const DuplicateOptions& options);

  Scoring scoring;
  size_t k = 0;
  double least_value = 0;
  std::shared_ptr<const Selection> selection;
  std::shared_ptr<const Selection> scope;  // null if there is none
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_CRITERIA_H_
