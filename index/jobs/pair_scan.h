#ifndef DOCSIM_INDEX_JOBS_PAIR_SCAN_H_
#define DOCSIM_INDEX_JOBS_PAIR_SCAN_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "docsim/work.h"
#include "index/jobs/groups.h"
#include "index/jobs/prefix_join.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/snapshot/members.h"

namespace docsim {

// What pair_join.h finds, by a scan of the earlier documents for each member. That suits any least
// value and any budget, and takes time by the square of the members.

// In order, on the calling thread.
absl::Status ScanForPairs(const SearchContext& context, const Criteria& criteria,
                          const Members& members, const Work& work,
                          absl::FunctionRef<absl::Status(MemberPair)> visit);

absl::Status ScanForGroups(const SearchContext& context, Criteria criteria, const Members& members,
                           const Work& work, Groups& groups);

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_PAIR_SCAN_H_
