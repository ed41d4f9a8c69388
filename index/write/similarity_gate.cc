#include "index/write/similarity_gate.h"

#include <algorithm>

namespace docsim {
namespace {

// If cos(q, d) >= t, the terms of d that q lacks hold at most 1 - t^2 of d's squared length. So it
// is enough to index any terms of d that hold more; this much more, so that few candidates are
// false.
constexpr double kExtraShare = 0.12;
constexpr double kShareSlack = 1e-3;

}  // namespace

SimilarityGate::SimilarityGate(const CommitView* base, Weighting weighting, SegmentSet& segments)
    : base_(base), scoring_{Measure::kCosine, weighting}, segments_(segments) {}

absl::Status SimilarityGate::Admit(SparseVector vector, Location location) {
  for (const TermId term : vector.terms) ++frequencies_[term];
  admitted_.push_back({location});
  return indexed_for_ <= 1 ? Index(vector, admitted_.size() - 1) : absl::OkStatus();
}

absl::Status SimilarityGate::IndexAll(double min_score) {
  indexed_for_ = min_score;
  lists_.clear();
  for (uint32_t document = 0; document < admitted_.size(); ++document) {
    ASSIGN_OR_RETURN(const SparseVector vector, segments_.ReadVector(admitted_[document].location));
    RETURN_IF_ERROR(Index(vector, document));
  }
  return absl::OkStatus();
}

absl::Status SimilarityGate::Index(SparseVector vector, uint32_t document) {
  absl::Status status;
  const QueryVector weighed = QueryVector::Weigh(vector, scoring_.weighting, idf(), status);
  std::vector<std::pair<uint32_t, uint32_t>> rarest_first;
  for (uint32_t i = 0; i < vector.size(); ++i)
    rarest_first.emplace_back(frequencies_[vector.terms[i]], i);
  std::ranges::sort(rarest_first);
  const double missing = 1 - indexed_for_ * indexed_for_;
  double indexed = 0;
  for (const auto& [frequency, i] : rarest_first) {
    if (indexed >= missing + kExtraShare) break;
    const double share = weighed.weights[i] * weighed.weights[i] / weighed.square;
    lists_[vector.terms[i]].push_back({document, static_cast<float>(share)});
    indexed += share;
  }
  // Each float addition may lose 2^-24 of the sum.
  admitted_[document].needed = static_cast<float>(indexed - missing - kShareSlack -
                                                  static_cast<double>(vector.size()) * 0x1p-23);
  return status;
}

std::vector<Location> SimilarityGate::Candidates(SparseVector vector) {
  std::vector<uint32_t> touched;
  for (const TermId term : vector.terms) {
    const auto list = lists_.find(term);
    if (list == lists_.end()) continue;
    for (const Posting posting : list->second) {
      if (admitted_[posting.document].matched == 0) touched.push_back(posting.document);
      admitted_[posting.document].matched += posting.share;
    }
  }
  std::vector<Location> candidates;
  for (const uint32_t document : touched) {
    Admitted& admitted = admitted_[document];
    if (std::exchange(admitted.matched, 0) >= admitted.needed)
      candidates.push_back(admitted.location);
  }
  return candidates;
}

absl::StatusOr<std::optional<SimilarityGate::Twin>> SimilarityGate::Closest(
    SparseVector vector, double min_score, std::optional<Location> own) {
  const auto stands = [&](Location location) {
    return location != own && !segments_.IsRemoving(location);
  };
  const SearchOptions options{.k = 1, .weighting = scoring_.weighting, .min_score = min_score};
  ASSIGN_OR_RETURN(const double least, LeastValue(options));
  absl::Status status;
  const QueryVector query = QueryVector::Weigh(vector, scoring_.weighting, idf(), status);
  std::optional<Twin> best;

  if (base_ != nullptr) {
    ASSIGN_OR_RETURN(const Criteria criteria, Criteria::Of(*base_, options));
    Matcher matcher(*base_, criteria);
    matcher.SetQuery(query);
    TopK top(1, least);
    for (uint32_t segment = 0; segment < base_->segments(); ++segment) {
      if (!matcher.Scan(segment)) continue;
      matcher.OfferBest(
          top, [&](DocRef other) { return stands(base_->LocationOf(other)); }, 0);
    }
    for (const Match& match : top.Take(matcher.reader())) {
      best = {std::string(matcher.reader().Id(match.document())), match.value};
    }
    RETURN_IF_ERROR(matcher.reader().status());
  }

  if (min_score < indexed_for_) RETURN_IF_ERROR(IndexAll(min_score));
  scorer_.SetQuery(query, scoring_, idf());
  for (const Location location : Candidates(vector)) {
    if (!stands(location)) continue;
    ASSIGN_OR_RETURN(const SparseVector other, segments_.ReadVector(location));
    const double score = scorer_.Score(other, status).value;
    if (score < (best ? best->score : least)) continue;
    ASSIGN_OR_RETURN(const Outline stored, segments_.Read(location));
    const std::string& id = stored.document.id;
    if (!best || score > best->score || id < best->id) best = {id, score};
  }
  RETURN_IF_ERROR(status);
  return best;
}

}  // namespace docsim
