#ifndef DOCSIM_INDEX_SEARCH_SEARCH_H_
#define DOCSIM_INDEX_SEARCH_SEARCH_H_

#include <vector>

#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "index/search/matcher.h"

namespace docsim {

// Sets the matcher's query, and returns the documents that it names, sorted.
absl::StatusOr<std::vector<DocRef>> SetQuery(Matcher& matcher, const Query& query);

// NotFound if `options.fields` names a key that no document has.
absl::Status CheckFields(const CommitView& view, const SearchOptions& options);

// To explain, the matcher must hold the query.
absl::StatusOr<std::vector<Hit>> MakeHits(Matcher& matcher, std::span<const Match> matches,
                                          const SearchOptions& options);

// The memory that hits take, and a guess at that of a whole search before it is made.
size_t BytesOf(std::span<const Hit> hits);
size_t ExpectedBytes(const CommitView& view, const Query& query, const SearchOptions& options);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_SEARCH_H_
