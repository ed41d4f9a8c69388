#ifndef DOCSIM_INDEX_SEARCH_TITLES_H_
#define DOCSIM_INDEX_SEARCH_TITLES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "index/search/view_reader.h"

namespace docsim {

// As Query::titles and Searcher::Search describe.
absl::StatusOr<DocRef> LocateTitle(ViewReader& reader, const std::string& title);

absl::StatusOr<std::vector<std::string>> CompleteTitle(const CommitView& view,
                                                       std::string_view prefix, size_t limit);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_TITLES_H_
