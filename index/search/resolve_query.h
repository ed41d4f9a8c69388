#ifndef DOCSIM_INDEX_SEARCH_RESOLVE_QUERY_H_
#define DOCSIM_INDEX_SEARCH_RESOLVE_QUERY_H_

#include <vector>

#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "index/search/ranker.h"
#include "index/snapshot/doc_ref.h"

namespace docsim {

// InvalidArgument unless it is a text or a record that could be stored.
absl::Status CheckNewText(const Query& query);

// Gives the ranker the vector that `query` stands for. Returns the documents that it names, sorted.
absl::StatusOr<std::vector<DocRef>> ResolveQuery(const Query& query, Ranker& ranker);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_RESOLVE_QUERY_H_
