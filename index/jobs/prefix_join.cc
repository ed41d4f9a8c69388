#include "index/jobs/prefix_join.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include <span>

#include "base/parallel.h"
#include "docsim/status_macros.h"
#include "index/scoring/scorer.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {

namespace {

constexpr size_t kMetAtOnce = 64;

// Rough costs in nanoseconds. A meeting is priced as under AVX2, where wide sketches cost most.
double CostOfMeeting(size_t width) { return 1 + static_cast<double>(width) / 45; }
double CostOfScoring(double terms) { return 300 + 5 * terms; }

// The same progress, stopped at 0: for work before the whole is known.
Work AtStart(const Work& work, uint64_t total) {
  if (!work.progress) return work;
  return {work.threads, [&work, total](uint64_t, uint64_t) { return work.progress(0, total); }};
}

// Leaps over the entries of a list that are in one group.
class GroupRuns {
 public:
  GroupRuns(std::span<const uint32_t> places, Groups& groups)
      : places_(places), groups_(groups), ends_(places.size()) {
    std::iota(ends_.begin(), ends_.end(), 1);
  }

  // The first entry from `i` on that may not be in the group of `place`.
  size_t Leave(size_t i, uint32_t place) {
    if (!groups_.AreTogether(places_[i], place)) return i;
    uint32_t& end = ends_[i];
    while (end < ends_.size() && groups_.AreTogether(places_[end], place)) end = ends_[end];
    return end;
  }

 private:
  std::span<const uint32_t> places_;
  Groups& groups_;
  std::vector<uint32_t> ends_;  // the entries from i up to ends_[i] are together
};

}  // namespace

// Scores pairs on one thread. Those with the same first member are quicker.
class PrefixJoin::Judge {
 public:
  explicit Judge(const PrefixJoin& join)
      : criteria_(*join.criteria_),
        members_(*join.members_),
        workspace_(join.context_->BorrowWorkspace()),
        reader_(join.context_->snapshot()) {
    workspace_->scorer_user = nullptr;
  }

  // Below the least value if they are no pair.
  absl::StatusOr<double> Value(uint32_t a, uint32_t b) {
    const IdfTable& idf = reader_.snapshot().idf();
    if (++scored_ % kScoresPerRelease == 0) reader_.Release();
    if (std::exchange(query_, a) != a) {
      const DocRef document = members_[a];
      ASSIGN_OR_RETURN(const SparseVector counts, reader_.Vector(document));
      ASSIGN_OR_RETURN(const auto vector,
                       WeightedVector::Of(counts, criteria_.scoring.weights(), idf));
      workspace_->scorer.SetQuery(vector, criteria_.scoring);
      if (criteria_.same) values_ = criteria_.same->ValuesOf({&document, 1});
    }
    if (criteria_.same && !criteria_.same->Shares(values_, members_[b])) return 0;
    ASSIGN_OR_RETURN(const SparseVector counts, reader_.Vector(members_[b]));
    ASSIGN_OR_RETURN(const Scorer::Result result, workspace_->scorer.Score(counts, idf));
    return result.value;
  }

 private:
  static constexpr size_t kScoresPerRelease = 64;

  const Criteria& criteria_;
  const Members& members_;
  ObjectPool<Workspace>::Lease workspace_;
  SnapshotReader reader_;
  uint32_t query_ = UINT32_MAX;
  SameValue::Values values_;
  size_t scored_ = 0;
};

template <typename Visit>
absl::Status PrefixJoin::ForEachRow(size_t list, Visit visit) const {
  const std::span<const float> rests = lists_[list].rests;
  for (size_t i = 1, reach = rests.size(); i < rests.size(); ++i) {
    while (reach > 0 && double{rests[reach - 1]} * rests[i] < least_cosine_) --reach;
    if (reach == 0) break;
    RETURN_IF_ERROR(visit(i, std::min(i, reach)));
  }
  return absl::OkStatus();
}

double PrefixJoin::LeastCosineOf(const Criteria& criteria) {
  constexpr double kRounding = 1e-7;  // of sums over millions of terms
  return criteria.scoring.similarity().LeastCosine(criteria.least_value) - kRounding;
}

absl::StatusOr<std::optional<PrefixJoin>> PrefixJoin::Open(const SearchContext& context,
                                                           const Criteria& criteria,
                                                           const Members& members,
                                                           const Work& work) {
  const Snapshot& snapshot = context.snapshot();
  const double least_cosine = LeastCosineOf(criteria);
  assert(least_cosine > 0);
  ASSIGN_OR_RETURN(std::optional<PrefixLists> lists,
                   PrefixLists::Build(snapshot, members, criteria.scoring.weights(), least_cosine,
                                      snapshot.budget().join(), AtStart(work, members.size())));
  if (!lists) return std::nullopt;
  PrefixJoin join(context, criteria, members, least_cosine, *std::move(lists));
  join.DivideWork();
  return join;
}

// Few enough tasks that starting anew within a long list costs little.
void PrefixJoin::DivideWork() {
  constexpr uint64_t kMostTasks = 512;
  constexpr uint64_t kFewestMeetings = 1 << 18;
  const auto for_each = [&](auto visit) {
    for (uint32_t list = 0; list < lists_.size(); ++list) {
      ForEachRow(list, [&](uint32_t i, size_t reach) {
        visit(Row{list, i}, reach);
        return absl::OkStatus();
      }).IgnoreError();
    }
  };
  for_each([&](Row, size_t reach) { meetings_ += reach; });
  uint64_t in_task = 0;
  for_each([&](Row row, size_t reach) {
    if (in_task >= std::max(meetings_ / kMostTasks, kFewestMeetings)) {
      tasks_.push_back(row);
      in_task = 0;
    }
    in_task += reach;
  });
  tasks_.push_back({static_cast<uint32_t>(lists_.size()), 0});
}

// It tries evenly spaced meetings. A scan too must score the true pairs, so only the others count.
absl::StatusOr<double> PrefixJoin::Nanoseconds(Wanted wanted) const {
  constexpr uint64_t kSamples = 1024;
  constexpr uint64_t kLeastStride = 101;
  const uint64_t stride = std::max(meetings_ / kSamples, kLeastStride);
  const double meeting = CostOfMeeting(lists_.sketches().width());
  const double scoring = CostOfScoring(context_->snapshot().MeanTerms());
  Judge judge(*this);
  double cost = 0;
  uint64_t next = stride / 2;
  for (size_t list = 0; list < lists_.size(); ++list) {
    const std::span<const uint32_t> places = lists_[list].places;
    RETURN_IF_ERROR(ForEachRow(list, [&](size_t i, size_t reach) -> absl::Status {
      for (; next < reach; next += stride) {
        cost += meeting;
        if (lists_.sketches().MayReach(places[i], places.subspan(next, 1), least_cosine_) == 0)
          continue;
        ASSIGN_OR_RETURN(const double value, judge.Value(places[i], places[next]));
        if (value >= criteria_->least_value) {
          cost += wanted == Wanted::kGroups ? -meeting : meeting;
        } else {
          cost += lists_.IsFirstOf(list, places[i], places[next]) ? scoring : meeting;
        }
      }
      next -= reach;
      return absl::OkStatus();
    }));
  }
  return cost * static_cast<double>(stride);
}

absl::Status PrefixJoin::RunRows(Row start, size_t end, Judge& judge, Groups* groups,
                                 Found found) const {
  const size_t list = start.list;
  constexpr size_t kAhead = 8;
  const std::span<const uint32_t> places = lists_[list].places;
  const Sketches& sketches = lists_.sketches();
  std::optional<GroupRuns> runs;
  if (groups != nullptr && places.size() > kMetAtOnce) runs.emplace(places, *groups);
  return ForEachRow(list, [&](size_t i, size_t reach) -> absl::Status {
    if (i < start.entry || i >= end) return absl::OkStatus();
    if (i + kAhead < places.size()) sketches.Fetch(places[i + kAhead]);
    const uint32_t a = places[i];
    for (size_t first = 0; first < reach && (first = runs ? runs->Leave(first, a) : first) < reach;
         first += kMetAtOnce) {
      const auto others = places.subspan(first, std::min(kMetAtOnce, reach - first));
      for (uint64_t bits = sketches.MayReach(a, others, least_cosine_); bits != 0;
           bits &= bits - 1) {
        const uint32_t b = others[std::countr_zero(bits)];
        if ((groups != nullptr && groups->AreTogether(a, b)) || !lists_.IsFirstOf(list, a, b))
          continue;
        ASSIGN_OR_RETURN(const double value, judge.Value(a, b));
        if (value >= criteria_->least_value)
          RETURN_IF_ERROR(found({std::max(a, b), std::min(a, b), value}));
      }
    }
    return absl::OkStatus();
  });
}

absl::Status PrefixJoin::Run(Groups* groups, const Work& work, Found found) const {
  Work by_task{work.threads};
  if (work.progress) {
    by_task.progress = [&](uint64_t done, uint64_t total) {
      return work.progress(done * members_->size() / total, members_->size());
    };
  }
  RETURN_IF_ERROR(ParallelFor(tasks_.size() - 1, by_task, [&](size_t task) -> absl::Status {
    Judge judge(*this);
    const Row end = tasks_[task + 1];
    Row row = tasks_[task];
    for (; row.list < end.list; row = {row.list + 1, 0})
      RETURN_IF_ERROR(RunRows(row, SIZE_MAX, judge, groups, found));
    return end.entry > 0 ? RunRows(row, end.entry, judge, groups, found) : absl::OkStatus();
  }));
  return ReportProgress(work, members_->size(), members_->size());
}

absl::Status PrefixJoin::JoinInto(Groups& groups, const Work& work) const {
  return Run(&groups, work, [&](MemberPair pair) {
    groups.Join(pair.later, pair.earlier);
    return absl::OkStatus();
  });
}

}  // namespace docsim
