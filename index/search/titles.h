#ifndef DOCSIM_INDEX_SEARCH_TITLES_H_
#define DOCSIM_INDEX_SEARCH_TITLES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {

// As Query::titles and Searcher::Search describe. Documents within `scope`, if it is not null, come
// first, and no error shows another.
absl::StatusOr<DocRef> LocateTitle(SnapshotReader& reader, const std::string& title,
                                   const Selection* scope);

// The documents that LocateTitle chooses among.
absl::StatusOr<std::vector<DocRef>> FindTitle(SnapshotReader& reader, const std::string& title,
                                              const Selection* scope);

absl::StatusOr<std::vector<std::string>> CompleteTitle(const Snapshot& snapshot,
                                                       std::string_view prefix, size_t limit,
                                                       const DocSets& shown);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_TITLES_H_
