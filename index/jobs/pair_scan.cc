#include "index/jobs/pair_scan.h"

#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/hash_table.h"
#include "base/parallel.h"
#include "docsim/status_macros.h"
#include "index/jobs/rounds.h"
#include "index/search/ranker.h"

namespace docsim {

namespace {

// With `groups`, it leaves out the pairs within one. The least value gives the scan a prefix
// filter.
absl::Status FindEarlier(const SearchContext& context, const Criteria& criteria,
                         const Members& members, uint32_t place, Groups* groups,
                         absl::FunctionRef<void(MemberPair)> found) {
  const DocRef document = members[place];
  if (!Has(criteria.selection->eligible, document)) return absl::OkStatus();
  Ranker ranker(context, criteria);
  RETURN_IF_ERROR(ranker.SetQuery(document));
  for (uint32_t segment = 0; segment <= document.segment; ++segment) {
    const uint32_t end = segment == document.segment ? uint32_t{document.number} : kMaxSegmentSize;
    ASSIGN_OR_RETURN(const bool scanned, ranker.Scan(segment, end));
    if (!scanned) continue;
    for (const Candidate candidate : ranker.Candidates()) {
      if (candidate.number >= end) continue;
      const uint32_t other = members.PlaceOf({segment, candidate.number});
      if (groups != nullptr && groups->AreTogether(place, other)) continue;
      ASSIGN_OR_RETURN(const ScoredDoc scored, ranker.Score(members[other]));
      if (scored.value >= criteria.least_value) found({place, other, scored.value});
    }
  }
  return absl::OkStatus();
}

// Joins members with the same vector, and under `same` the same values. Returns the selection with
// one of each.
absl::StatusOr<Selection> JoinTwins(const Snapshot& snapshot, const Criteria& criteria,
                                    const Members& members, int threads, Groups& groups) {
  const auto values_of = [&](uint32_t place) {
    const DocRef document = members[place];
    return criteria.same ? criteria.same->ValuesOf({&document, 1}) : SameValue::Values();
  };
  std::vector<uint64_t> hashes(members.size());
  RETURN_IF_ERROR(members.ForEachVector({threads}, [&](uint32_t place, SparseVector vector) {
    uint64_t& hash = hashes[place] = XXH3_64bits(vector.terms.data(), vector.terms.size_bytes());
    hash = XXH3_64bits_withSeed(vector.counts.data(), vector.counts.size_bytes(), hash);
    for (const std::span<const ValueKey> keys : values_of(place))
      hash = XXH3_64bits_withSeed(keys.data(), keys.size_bytes(), hash);
    return absl::OkStatus();
  }));
  Selection distinct = *criteria.selection;
  HashMap<uint64_t, uint32_t> firsts;
  firsts.reserve(members.size());
  for (uint32_t place = 0; place < members.size(); ++place) {
    const uint32_t first = firsts.try_emplace(hashes[place], place).first->second;
    if (first == place) continue;
    SnapshotReader reader(snapshot);
    ASSIGN_OR_RETURN(const SparseVector ours, reader.Vector(members[place]));
    ASSIGN_OR_RETURN(const SparseVector theirs, reader.Vector(members[first]));
    const SameValue::Values values = values_of(place);
    if (!std::ranges::equal(ours.terms, theirs.terms) ||
        !std::ranges::equal(ours.counts, theirs.counts) || values != values_of(first) ||
        (criteria.same && values.empty()))
      continue;
    groups.Join(first, place);
    distinct.eligible[members[place].segment].Erase(members[place].number);
  }
  return distinct;
}

}  // namespace

absl::Status ScanForPairs(const SearchContext& context, const Criteria& criteria,
                          const Members& members, const Work& work,
                          absl::FunctionRef<absl::Status(MemberPair)> visit) {
  for (size_t first = 0, end = 0; first < members.size(); first = end) {
    std::vector<std::optional<std::vector<MemberPair>>> round(
        std::min(kRoundSize, members.size() - first));
    std::atomic<size_t> held = 0;
    RETURN_IF_ERROR(ParallelFor(round.size(), {work.threads}, [&](size_t i) -> absl::Status {
      // Past the budget, the rest wait for the next round.
      if (i > 0 && held > context.snapshot().budget().results()) return absl::OkStatus();
      std::vector<MemberPair>& pairs = round[i].emplace();
      RETURN_IF_ERROR(FindEarlier(context, criteria, members, first + i, nullptr,
                                  [&](MemberPair pair) { pairs.push_back(pair); }));
      std::ranges::sort(pairs);
      held += pairs.capacity() * sizeof(MemberPair);
      return absl::OkStatus();
    }));
    for (const auto& pairs : round) {
      if (!pairs) break;
      for (const MemberPair pair : *pairs) RETURN_IF_ERROR(visit(pair));
      ++end;
    }
    RETURN_IF_ERROR(ReportProgress(work, end, members.size()));
  }
  return absl::OkStatus();
}

absl::Status ScanForGroups(const SearchContext& context, Criteria criteria, const Members& members,
                           const Work& work, Groups& groups) {
  ASSIGN_OR_RETURN(Selection distinct,
                   JoinTwins(context.snapshot(), criteria, members, work.threads, groups));
  criteria.selection = std::make_shared<const Selection>(std::move(distinct));
  return ParallelFor(members.size(), work, [&](size_t place) {
    return FindEarlier(context, criteria, members, place, &groups,
                       [&](MemberPair pair) { groups.Join(pair.later, pair.earlier); });
  });
}

}  // namespace docsim
