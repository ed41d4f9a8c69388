#ifndef DOCSIM_INDEX_SEARCH_HITS_H_
#define DOCSIM_INDEX_SEARCH_HITS_H_

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "index/search/context.h"
#include "index/search/ranking.h"
#include "index/search/top_k.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

// NotFound if `options.fields` names a field that no document has.
absl::Status CheckFields(const SearchContext& context, const SearchOptions& options);

// With their scores, names and fields, and no more.
absl::StatusOr<std::vector<Hit>> DescribeHits(SnapshotReader& reader,
                                              std::span<const ScoredDoc> best,
                                              const SearchOptions& options);

// With all that the options ask for. The ranking must be done.
absl::StatusOr<std::vector<Hit>> MakeHits(Ranking& ranking, const SearchOptions& options);

// The memory that hits take, and a guess at that of a whole search before it is made.
size_t BytesOf(std::span<const Hit> hits);
size_t ExpectedBytes(const Snapshot& snapshot, const Query& query, const SearchOptions& options);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_HITS_H_
