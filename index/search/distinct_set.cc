#include "index/search/distinct_set.h"

#include <algorithm>
#include <utility>

#include "docsim/status_macros.h"
#include "index/scan/rarest_terms.h"
#include "index/search/top_k.h"

namespace docsim {

// A member's rarest terms are those before the rest hold less than the least cosine of its norm. A
// copy shares one of those, and has it among its own. Proof: if the rarest term that two vectors
// share were in the rest of one, so would all shared terms be, and that bounds their cosine.
absl::StatusOr<DistinctSet::Member> DistinctSet::Read(DocRef document, SnapshotReader& reader) {
  constexpr double kRounding = 1e-9;
  const IdfTable& idf = reader.snapshot().idf();
  ASSIGN_OR_RETURN(const SparseVector counts, reader.Vector(document));
  RETURN_IF_ERROR(idf.Load(counts.terms));
  Member member{document};
  ASSIGN_OR_RETURN(member.vector, WeightedVector::Of(counts, *rule_.weights, idf));
  const double rest = (rule_.least_cosine * rule_.least_cosine - kRounding) * member.vector.square;
  for (const uint32_t place : RarestTerms(member.vector, idf, rest))
    member.rarest.push_back(counts.terms[place]);
  return member;
}

void DistinctSet::Keep(Member member) {
  for (const TermId term : member.rarest) holders_[term].push_back(members_.size());
  members_.push_back(std::move(member));
}

absl::Status DistinctSet::Insert(DocRef document, SnapshotReader& reader) {
  ASSIGN_OR_RETURN(Member member, Read(document, reader));
  Keep(std::move(member));
  return absl::OkStatus();
}

absl::StatusOr<std::optional<DistinctSet::Original>> DistinctSet::InsertUnlessCopy(
    DocRef document, SnapshotReader& reader) {
  ASSIGN_OR_RETURN(Member member, Read(document, reader));
  std::vector<uint32_t> candidates;
  for (const TermId term : member.rarest) {
    if (const auto found = holders_.find(term); found != holders_.end())
      candidates.insert(candidates.end(), found->second.begin(), found->second.end());
  }
  std::ranges::sort(candidates);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  TopK closest(1, rule_.least_cosine);
  for (const uint32_t candidate : candidates) {
    const Member& other = members_[candidate];
    RETURN_IF_ERROR(closest.Offer(
        {CosineOf(member.vector, other.vector), other.document.segment, other.document.number},
        reader));
  }
  ASSIGN_OR_RETURN(const std::vector<ScoredDoc> found, closest.Take(reader));
  if (!found.empty()) return Original{found[0].document(), found[0].value};
  Keep(std::move(member));
  return std::nullopt;
}

}  // namespace docsim
