#ifndef DOCSIM_INDEX_SEARCH_EXPANSION_H_
#define DOCSIM_INDEX_SEARCH_EXPANSION_H_

#include <span>

#include "absl/status/statusor.h"
#include "index/scoring/scoring.h"
#include "index/scoring/weighted_vector.h"
#include "index/search/query_parts.h"
#include "index/search/top_k.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {

// An expanded search keeps this many hits of its first search, and they inform the second.
inline constexpr size_t kInformants = 3;

// The second search: cosines with 1 + ln tf. The documents' side has no IDF, so a long list of
// common words does not shorten it.
Scoring ExpandedScoring();

// With a(x) the unit vector of (1 + ln tf) * idf^1.5: a(query) plus the mean of a(hit), weighted by
// the hits' scores.
absl::StatusOr<WeightedVector> ExpandedQuery(const QueryParts& query,
                                             std::span<const ScoredDoc> hits,
                                             SnapshotReader& reader);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_EXPANSION_H_
