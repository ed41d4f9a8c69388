#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "docsim/jobs.h"
#include "docsim/status_macros.h"
#include "index/jobs/groups.h"
#include "index/jobs/pair_join.h"
#include "index/jobs/pair_scan.h"
#include "index/snapshot/members.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {

absl::Status DuplicatePairs(
    const Searcher& searcher, const DuplicateOptions& options,
    const std::function<absl::Status(std::string_view a, std::string_view b, double score)>& visit,
    const Work& work) {
  const SearchContext& context = searcher.context();
  ASSIGN_OR_RETURN(const Criteria criteria, Criteria::OfPairs(context, options));
  const Members members(context.snapshot(), criteria.selection->eligible);
  const auto show = [&](MemberPair pair) -> absl::Status {
    SnapshotReader reader(context.snapshot());
    ASSIGN_OR_RETURN(const std::string_view a, reader.Id(members[pair.earlier]));
    ASSIGN_OR_RETURN(const std::string_view b, reader.Id(members[pair.later]));
    return visit(std::min(a, b), std::max(a, b), pair.value);
  };
  ASSIGN_OR_RETURN(const auto pairs, JoinForPairs(context, criteria, members, work));
  if (!pairs) return ScanForPairs(context, criteria, members, work, show);
  for (const MemberPair pair : *pairs) RETURN_IF_ERROR(show(pair));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::vector<std::string>>> DuplicateGroups(
    const Searcher& searcher, const DuplicateOptions& options, const Work& work) {
  const SearchContext& context = searcher.context();
  ASSIGN_OR_RETURN(const Criteria criteria, Criteria::OfPairs(context, options));
  const Members members(context.snapshot(), criteria.selection->eligible);
  Groups groups(members.size());
  ASSIGN_OR_RETURN(const bool is_joined,
                   JoinForGroups(context, criteria, members, members.size(), work, groups));
  if (!is_joined) RETURN_IF_ERROR(ScanForGroups(context, criteria, members, work, groups));

  std::vector<std::vector<std::string>> named;
  for (const std::vector<uint32_t>& group : groups.List()) {
    std::vector<std::string>& ids = named.emplace_back();
    for (const uint32_t place : group) {
      SnapshotReader reader(context.snapshot());
      ASSIGN_OR_RETURN(ids.emplace_back(), reader.Id(members[place]));
    }
    std::ranges::sort(ids);
  }
  std::ranges::sort(named);
  return named;
}

}  // namespace docsim
