#include "index/write/similarity_gate.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "docsim/status_macros.h"
#include "index/scan/kernel.h"
#include "index/search/criteria.h"
#include "index/search/ranker.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/snapshot.h"
#include "index/snapshot/snapshot_reader.h"
#include "index/write/segment_builder.h"

namespace docsim {
namespace {

// Covers the rounding of sums and of scores.
constexpr double kSlack = 1e-9;

// Reading this many more postings costs less than scoring one false candidate.
constexpr size_t kPostingsPerScore = 32;

}  // namespace

SimilarityGate::SimilarityGate(const SearchContext* base, Preset preset, SegmentSet& segments)
    : base_(base),
      scoring_(Measure::kCosine, std::nullopt, preset),
      segments_(segments),
      idf_(base != nullptr ? &base->snapshot() : nullptr) {}

absl::Status SimilarityGate::NoteAdded(SparseVector vector, Location location) {
  for (const TermId term : vector.terms) lists_[term].push_back(locations_.size());
  vectors_.Append(vector);
  locations_.push_back(location);
  shared_.push_back(0);
  return idf_.Add(vector);
}

absl::Status SimilarityGate::NoteRemoved(Location location) {
  ASSIGN_OR_RETURN(const SparseVector vector, segments_.ReadVector(location));
  return idf_.Remove(vector);
}

void SimilarityGate::Search::Offer(std::string_view id, double score) {
  if (!best || score > best->score || id < best->id) best = {std::string(id), score};
}

absl::StatusOr<std::optional<SimilarityGate::Neighbor>> SimilarityGate::Closest(SparseVector vector,
                                                                                double min_score) {
  if (vector.size() == 0) return std::nullopt;
  Search search;
  ASSIGN_OR_RETURN(search.least, scoring_.similarity().LeastValue({.min_score = min_score}));
  RETURN_IF_ERROR(idf_.Add(vector));
  ASSIGN_OR_RETURN(search.query, WeightedVector::Of(vector, scoring_.weights(), idf_));
  scorer_.SetQuery(search.query, scoring_);
  if (base_ != nullptr) RETURN_IF_ERROR(SearchStored(search));
  RETURN_IF_ERROR(SearchAdded(search));
  RETURN_IF_ERROR(idf_.Remove(vector));
  return search.best;
}

// The kernel knows a document d only as d0, under the base's IDF. Scale each of the query's weights
// by its IDF now over its IDF then, which gives q' with q'.d0 = q.d. With |d| >= share * |d0|,
// cos(q, d) >= t needs cos(q', d0) >= t * share * |q| / |q'|.
absl::Status SimilarityGate::SearchStored(Search& search) {
  const Snapshot& base = base_->snapshot();
  const bool uses_idf = scoring_.weights().uses_idf();
  RETURN_IF_ERROR(base.idf().Load(search.query.terms));
  WeightedVector scaled;
  for (size_t i = 0; i < search.query.terms.size(); ++i) {
    const TermId term = search.query.terms[i];
    if (term >= base.commit().next_term()) break;
    const double scale = uses_idf ? idf_.Get(term) / base.idf().Get(term) : 1;
    scaled.terms.push_back(term);
    scaled.square += std::pow(scaled.weights.emplace_back(search.query.weights[i] * scale), 2);
  }
  if (scaled.terms.empty()) return absl::OkStatus();
  const double least = search.least * (1 - kSlack) * (uses_idf ? idf_.LeastShareOfBase() : 1) *
                       std::sqrt(search.query.square / scaled.square);
  if (least > 1) return absl::OkStatus();

  ASSIGN_OR_RETURN(const Criteria criteria, Criteria::Of(*base_, {.min_score = least}));
  Ranker ranker(*base_, criteria);
  SnapshotReader& reader = ranker.reader();
  RETURN_IF_ERROR(ranker.SetQuery(std::move(scaled)));
  for (uint32_t segment = 0; segment < base.segments(); ++segment) {
    ASSIGN_OR_RETURN(const bool scanned, ranker.Scan(segment));
    if (!scanned) continue;
    for (const Candidate candidate : ranker.Candidates()) {
      const DocRef other{segment, candidate.number};
      if (segments_.IsRemoving(base.LocationOf(other))) continue;
      ASSIGN_OR_RETURN(const SparseVector vector, reader.Vector(other));
      ASSIGN_OR_RETURN(const Scorer::Result score, scorer_.Score(vector, idf_));
      if (score.value < search.threshold()) continue;
      ASSIGN_OR_RETURN(const std::string_view id, reader.Id(other));
      search.Offer(id, score.value);
    }
    reader.Release();
  }
  return absl::OkStatus();
}

// If cos(q, d) >= t, the terms that d shares hold t^2 of q's squared norm or more. So d is in one
// of the shortest lists that together hold more than 1 - t^2 of it.
std::vector<uint32_t> SimilarityGate::AddedCandidates(Search& search) {
  const WeightedVector& query = search.query;
  std::vector<std::pair<const std::vector<uint32_t>*, double>> lists;  // with their term's square
  double unread = 0;
  for (size_t i = 0; i < query.terms.size(); ++i) {
    const auto list = lists_.find(query.terms[i]);
    if (list == lists_.end()) continue;
    unread += lists.emplace_back(&list->second, query.weights[i] * query.weights[i]).second;
  }
  std::ranges::sort(lists, {}, [](const auto& list) { return list.first->size(); });
  const double needed = (std::pow(search.threshold(), 2) - kSlack) * query.square;
  std::vector<uint32_t> candidates;
  for (const auto& [list, square] : lists) {
    const bool may_bring_new = unread >= needed;
    if (!may_bring_new && list->size() > kPostingsPerScore * candidates.size()) break;
    for (const uint32_t document : *list) {
      if (shared_[document] == 0 && !may_bring_new) continue;
      if (shared_[document] == 0) candidates.push_back(document);
      shared_[document] += square;
    }
    unread -= square;
  }
  std::erase_if(candidates, [&](uint32_t document) {
    return std::exchange(shared_[document], 0) + unread < needed;
  });
  return candidates;
}

absl::Status SimilarityGate::SearchAdded(Search& search) {
  for (const uint32_t document : AddedCandidates(search)) {
    if (segments_.IsRemoving(locations_[document])) continue;
    ASSIGN_OR_RETURN(const Scorer::Result score, scorer_.Score(vectors_[document], idf_));
    if (score.value < search.threshold()) continue;
    ASSIGN_OR_RETURN(const DocumentDigest stored, segments_.Read(locations_[document]));
    search.Offer(stored.document.id, score.value);
  }
  return absl::OkStatus();
}

}  // namespace docsim
