#ifndef DOCSIM_INDEX_JOBS_PREFIX_JOIN_H_
#define DOCSIM_INDEX_JOBS_PREFIX_JOIN_H_

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/work.h"
#include "index/jobs/groups.h"
#include "index/jobs/prefix_lists.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/snapshot/members.h"

namespace docsim {

// Two members, by place, and their value.
struct MemberPair {
  uint32_t later;
  uint32_t earlier;
  double value;

  auto operator<=>(const MemberPair&) const = default;
};

// Finds the pairs of members that reach a high least value, one of the PrefixLists at a time. Only
// a pair whose sketches allow it is scored, and only in the first list that holds both.
class PrefixJoin {
 public:
  // Nullopt if the lists do not fit the budget. The arguments must outlive it.
  static absl::StatusOr<std::optional<PrefixJoin>> Open(const SearchContext& context,
                                                        const Criteria& criteria,
                                                        const Members& members, const Work& work);

  static double LeastCosineOf(const Criteria& criteria);

  // An estimate of the time that is still to come.
  enum class Wanted { kPairs, kGroups };
  absl::StatusOr<double> Nanoseconds(Wanted wanted) const;

  // Any thread may call `found`.
  using Found = absl::FunctionRef<absl::Status(MemberPair)>;
  absl::Status ForEachPair(const Work& work, Found found) const {
    return Run(nullptr, work, found);
  }

  // It passes over pairs that are in one group already, so many copies of one text cost no more
  // than other texts.
  absl::Status JoinInto(Groups& groups, const Work& work) const;

 private:
  class Judge;

  PrefixJoin(const SearchContext& context, const Criteria& criteria, const Members& members,
             double least_cosine, PrefixLists lists)
      : context_(&context),
        criteria_(&criteria),
        members_(&members),
        least_cosine_(least_cosine),
        lists_(std::move(lists)) {}

  // Calls visit(i, reach) for each entry i of a list that must meet the entries before `reach`.
  template <typename Visit>
  absl::Status ForEachRow(size_t list, Visit visit) const;

  // An entry of a list.
  struct Row {
    uint32_t list;
    uint32_t entry;
  };

  void DivideWork();

  absl::Status Run(Groups* groups, const Work& work, Found found) const;
  absl::Status RunRows(Row start, size_t end, Judge& judge, Groups* groups, Found found) const;

  const SearchContext* context_;
  const Criteria* criteria_;
  const Members* members_;
  double least_cosine_;
  PrefixLists lists_;
  uint64_t meetings_ = 0;
  std::vector<Row> tasks_ = {{}};  // where each starts, and the end
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_PREFIX_JOIN_H_
