#ifndef DOCSIM_INDEX_JOBS_PAIR_JOIN_H_
#define DOCSIM_INDEX_JOBS_PAIR_JOIN_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/work.h"
#include "index/jobs/groups.h"
#include "index/jobs/prefix_join.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/snapshot/members.h"

namespace docsim {

// The pairs of members that reach the least value, by a PrefixJoin; or by one for every two parts
// of the members, if the whole does not fit the budget. Each call gives up if the scans of
// pair_scan.h would be quicker.

// Sorted. It also gives up if the pairs do not fit the budget.
absl::StatusOr<std::optional<std::vector<MemberPair>>> JoinForPairs(const SearchContext& context,
                                                                    const Criteria& criteria,
                                                                    const Members& members,
                                                                    const Work& work);

// False if it gives up, for `scans` scans. It may have joined some groups by then.
absl::StatusOr<bool> JoinForGroups(const SearchContext& context, const Criteria& criteria,
                                   const Members& members, size_t scans, const Work& work,
                                   Groups& groups);

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_PAIR_JOIN_H_
