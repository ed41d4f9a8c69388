#ifndef DOCSIM_INDEX_JOBS_VERDICT_H_
#define DOCSIM_INDEX_JOBS_VERDICT_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "index/scoring/scoring.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/search/top_k.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {

// As Criteria::Of, among the labelled documents. FailedPrecondition if there is none.
absl::StatusOr<Criteria> AmongLabelled(const SearchContext& context, const SearchOptions& options);

absl::StatusOr<std::string_view> LabelOf(SnapshotReader& reader, DocRef document);

// The label that a query's labelled neighbours give it, as Classify describes.
struct Verdict {
  // The neighbours must share a term with the query.
  static absl::StatusOr<Verdict> Of(SnapshotReader& reader, Scoring scoring,
                                    std::span<const ScoredDoc> neighbors);

  std::optional<std::string> label;
  double confidence = 0;
  std::vector<double> weights;  // of each neighbour
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_VERDICT_H_
