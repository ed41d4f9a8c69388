#ifndef DOCSIM_INDEX_JOBS_COPIES_H_
#define DOCSIM_INDEX_JOBS_COPIES_H_

#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/work.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/search/top_k.h"
#include "index/snapshot/doc_ref.h"

namespace docsim {

// Returns whether the copy goes. If not, it stays like one that was no copy.
using VisitCopy = absl::FunctionRef<absl::StatusOr<bool>(DocRef copy, const ScoredDoc& kept)>;

// Goes through `doubtful`, members of the criteria's selection, in the order given. One is a copy
// if it reaches the least value with a document that stays: one that is not in doubt, or an earlier
// one that was no copy. Visits each copy with the best of those, on the calling thread.
absl::Status FindCopies(const SearchContext& context, const Criteria& criteria,
                        std::span<const DocRef> doubtful, const Work& work, VisitCopy visit);

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_COPIES_H_
