#include "index/search/distinct_set.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/round_down.h"
#include "docsim/status_macros.h"
#include "index/scan/rarest_terms.h"
#include "index/search/top_k.h"

namespace docsim {

// A member's rarest terms are those before the rest hold under the least cosine, less this margin,
// of its norm. Two vectors of that cosine then have the margin or more as their product over the
// terms that are among the rarest of both. Proof: their other shared terms all lie in the rest of
// one, whose norm bounds their product. A margin pays where low cosines make many share a rare
// term.
double DistinctSet::Margin() const {
  return std::min(rule_.least_cosine / 2, (1 - rule_.least_cosine) / 5);
}

absl::StatusOr<DistinctSet::Member> DistinctSet::Read(DocRef document, SnapshotReader& reader) {
  constexpr double kRounding = 1e-9;
  const IdfTable& idf = reader.snapshot().idf();
  ASSIGN_OR_RETURN(const SparseVector counts, reader.Vector(document));
  RETURN_IF_ERROR(idf.Load(counts.terms));
  Member member{document};
  ASSIGN_OR_RETURN(member.vector, WeightedVector::Of(counts, *rule_.weights, idf));
  const double rest = rule_.least_cosine - Margin();
  member.rarest = RarestTerms(member.vector, idf, (rest * rest - kRounding) * member.vector.square);
  return member;
}

void DistinctSet::Keep(Member member) {
  const WeightedVector& vector = member.vector;
  const double norm = std::sqrt(vector.square);
  for (const uint32_t place : member.rarest) {
    holders_[vector.terms[place]].push_back(
        {static_cast<uint32_t>(members_.size()), -RoundDown(-vector.weights[place] / norm)});
  }
  members_.push_back(std::move(member));
  sums_.push_back(0);
  last_copy_.reset();
}

absl::Status DistinctSet::Insert(DocRef document, SnapshotReader& reader) {
  ASSIGN_OR_RETURN(Member member, Read(document, reader));
  Keep(std::move(member));
  return absl::OkStatus();
}

absl::StatusOr<std::optional<DistinctSet::Original>> DistinctSet::FindOriginal(
    const Member& member, SnapshotReader& reader) {
  const WeightedVector& vector = member.vector;
  std::vector<uint32_t> met;
  for (const uint32_t place : member.rarest) {
    const auto found = holders_.find(vector.terms[place]);
    if (found == holders_.end()) continue;
    for (const Holder holder : found->second) {
      if (sums_[holder.member] == 0) met.push_back(holder.member);
      sums_[holder.member] += vector.weights[place] * holder.weight;
    }
  }
  const double least = Margin() * std::sqrt(vector.square);
  std::erase_if(met, [&](uint32_t other) { return std::exchange(sums_[other], 0) < least; });
  TopK closest(1, rule_.least_cosine);
  for (const uint32_t candidate : met) {
    const Member& other = members_[candidate];
    RETURN_IF_ERROR(closest.Offer(
        {CosineOf(vector, other.vector), other.document.segment, other.document.number}, reader));
  }
  ASSIGN_OR_RETURN(const std::vector<ScoredDoc> found, closest.Take(reader));
  if (found.empty()) return std::nullopt;
  return Original{found[0].document(), found[0].value};
}

absl::StatusOr<std::optional<DistinctSet::Original>> DistinctSet::InsertUnlessCopy(
    DocRef document, SnapshotReader& reader) {
  if (last_copy_) {  // twins come one after the other
    ASSIGN_OR_RETURN(const SparseVector last, reader.Vector(last_copy_->first));
    ASSIGN_OR_RETURN(const SparseVector own, reader.Vector(document));
    if (std::ranges::equal(own.terms, last.terms) && std::ranges::equal(own.counts, last.counts))
      return last_copy_->second;
  }
  ASSIGN_OR_RETURN(Member member, Read(document, reader));
  ASSIGN_OR_RETURN(const std::optional<Original> original, FindOriginal(member, reader));
  if (original) {
    last_copy_ = {document, *original};
  } else {
    Keep(std::move(member));
  }
  return original;
}

}  // namespace docsim
