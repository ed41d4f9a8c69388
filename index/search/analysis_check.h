#ifndef DOCSIM_INDEX_SEARCH_ANALYSIS_CHECK_H_
#define DOCSIM_INDEX_SEARCH_ANALYSIS_CHECK_H_

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "index/fields/document_counter.h"
#include "index/snapshot/snapshot.h"
#include "index/text/term_vector.h"

namespace docsim {

// FailedPrecondition, naming reindex, if this build would give some document other terms than it
// has. It reads the documents only if the index records another AnalysisVersion.
absl::Status RequireSameAnalysis(const Snapshot& snapshot);

// Whether counting `document` afresh gives `stored`. The counter must know no other vocabulary.
absl::StatusOr<bool> HasStoredTerms(const Snapshot& snapshot, const Document& document,
                                    SparseVector stored, DocumentCounter& counter);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_ANALYSIS_CHECK_H_
