#ifndef DOCSIM_INDEX_SEARCH_QUERY_PARTS_H_
#define DOCSIM_INDEX_SEARCH_QUERY_PARTS_H_

#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "index/filter/same_value.h"
#include "index/scoring/weighted_vector.h"
#include "index/search/criteria.h"
#include "index/search/ranker.h"
#include "index/snapshot/doc_ref.h"
#include "index/text/term_vector.h"

namespace docsim {

// What a query is made of: stored documents or a new text, each with a weight.
struct QueryParts {
  // Each document that it names, or that the criteria dislike.
  static absl::StatusOr<QueryParts> Of(const Query& query, Ranker& ranker);
  static QueryParts Of(DocRef document, const Criteria& criteria);

  // Their WeightedVector::Mean under `scoring`, of which `weigh` makes each vector.
  using Weigh = absl::FunctionRef<absl::StatusOr<WeightedVector>(SparseVector)>;
  absl::StatusOr<WeightedVector> Mean(SnapshotReader& reader, Scoring scoring, Weigh weigh) const;

  // Makes this the ranker's query.
  absl::Status GiveTo(Ranker& ranker) const;

  std::vector<std::pair<DocRef, double>> documents;
  std::optional<Vectors> text;  // its one vector, of weight 1
  SameValue::Values values;     // of the liked parts, if the criteria ask for the same ones
};

// InvalidArgument unless it is a text or a record that could be stored.
absl::Status CheckNewText(const Query& query);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_QUERY_PARTS_H_
