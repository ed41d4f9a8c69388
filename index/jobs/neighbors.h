#ifndef DOCSIM_INDEX_JOBS_NEIGHBORS_H_
#define DOCSIM_INDEX_JOBS_NEIGHBORS_H_

#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "docsim/work.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/search/top_k.h"
#include "index/snapshot/doc_ref.h"

namespace docsim {

// Visits each of `documents`, in order and on the calling thread, with its nearest ones.
// `documents` must be in stored order and, if `all_members`, just the members of the selection,
// which allows each pair to be scanned once.
absl::Status RankAll(const SearchContext& context, Criteria criteria,
                     std::span<const DocRef> documents, bool all_members, const Work& work,
                     absl::FunctionRef<absl::Status(DocRef, std::span<const ScoredDoc>)> visit);

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_NEIGHBORS_H_
