#include "index/jobs/pair_join.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "absl/functional/function_ref.h"
#include "base/parallel.h"
#include "docsim/status_macros.h"

namespace docsim {

namespace {

constexpr double kLowestJoined = 0.3;  // below this cosine, most terms are among the rarest

// Rough costs in nanoseconds, for one document.
double CostOfListing(double terms) { return 300 + 15 * terms; }
double CostOfScan(double terms, double least_cosine, uint64_t documents) {
  return 6000 + 40 * terms +
         static_cast<double>(documents) / 2 * (0.05 + terms * (1 - least_cosine) / 60);
}

// Makes joins that between them meet every pair, some more than once.
class JoinSeries {
 public:
  using Use = absl::FunctionRef<absl::Status(const PrefixJoin&, const Members& some, const Work&)>;

  JoinSeries(const SearchContext& context, const Criteria& criteria, const Members& members,
             PrefixJoin::Wanted wanted, size_t scans)
      : context_(context),
        criteria_(criteria),
        members_(members),
        wanted_(wanted),
        scanning_(static_cast<double>(scans) *
                  CostOfScan(context.snapshot().MeanTerms(), PrefixJoin::LeastCosineOf(criteria),
                             context.snapshot().commit().documents())) {}

  // False if it gives up.
  absl::StatusOr<bool> Run(const Work& work, Use use) const {
    if (PrefixJoin::LeastCosineOf(criteria_) < kLowestJoined || members_.size() == 0) return false;
    const double listing =
        static_cast<double>(members_.size()) * CostOfListing(context_.snapshot().MeanTerms());
    const Work steady = NeverBackwards(work, members_.size());  // each try starts again
    for (size_t parts = 2; static_cast<double>(parts - 1) * listing < scanning_;
         parts += parts / 2) {
      ASSIGN_OR_RETURN(const Outcome outcome, RunInParts(parts, steady, use));
      if (outcome != Outcome::kTooLarge) return outcome == Outcome::kDone;
    }
    return false;
  }

 private:
  enum class Outcome { kDone, kTooLarge, kTooSlow };

  absl::StatusOr<Outcome> RunInParts(size_t parts, const Work& work, Use use) const {
    const size_t joins = parts * (parts - 1) / 2;
    size_t done = 0;
    for (size_t b = 1; b < parts; ++b) {
      for (size_t a = 0; a < b; ++a, ++done) {
        const Members some = members_.OfTwoParts(a, b, parts);
        const Work share = PartOf(work, done, joins);
        ASSIGN_OR_RETURN(const auto join, PrefixJoin::Open(context_, criteria_, some, share));
        if (!join) return Outcome::kTooLarge;
        ASSIGN_OR_RETURN(const double joining, join->Nanoseconds(wanted_));
        if (joining * static_cast<double>(joins - done) > scanning_) return Outcome::kTooSlow;
        RETURN_IF_ERROR(use(*join, some, share));
      }
    }
    return Outcome::kDone;
  }

  const SearchContext& context_;
  const Criteria& criteria_;
  const Members& members_;
  PrefixJoin::Wanted wanted_;
  double scanning_;  // nanoseconds
};

}  // namespace

absl::StatusOr<std::optional<std::vector<MemberPair>>> JoinForPairs(const SearchContext& context,
                                                                    const Criteria& criteria,
                                                                    const Members& members,
                                                                    const Work& work) {
  const size_t most = context.snapshot().budget().results() / sizeof(MemberPair) / 2;
  std::mutex mutex;
  std::vector<MemberPair> pairs;
  const auto collect = [&](const PrefixJoin& join, const Members& some,
                           const Work& share) -> absl::Status {
    RETURN_IF_ERROR(join.ForEachPair(share, [&](MemberPair pair) {
      const std::lock_guard lock(mutex);
      pairs.push_back(
          {members.PlaceOf(some[pair.later]), members.PlaceOf(some[pair.earlier]), pair.value});
      return pairs.size() > most ? absl::ResourceExhaustedError("") : absl::OkStatus();
    }));
    std::ranges::sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return absl::OkStatus();
  };
  const absl::StatusOr<bool> is_done =
      JoinSeries(context, criteria, members, PrefixJoin::Wanted::kPairs, members.size())
          .Run(work, collect);
  if (pairs.size() > most) return std::nullopt;
  RETURN_IF_ERROR(is_done.status());
  return *is_done ? std::optional(std::move(pairs)) : std::nullopt;
}

absl::StatusOr<bool> JoinForGroups(const SearchContext& context, const Criteria& criteria,
                                   const Members& members, size_t scans, const Work& work,
                                   Groups& groups) {
  const auto collect = [&](const PrefixJoin& join, const Members& some,
                           const Work& share) -> absl::Status {
    Groups among_some(some.size());
    RETURN_IF_ERROR(join.JoinInto(among_some, share));
    for (const std::vector<uint32_t>& group : among_some.List()) {
      for (const uint32_t place : group)
        groups.Join(members.PlaceOf(some[group[0]]), members.PlaceOf(some[place]));
    }
    return absl::OkStatus();
  };
  return JoinSeries(context, criteria, members, PrefixJoin::Wanted::kGroups, scans)
      .Run(work, collect);
}

}  // namespace docsim
