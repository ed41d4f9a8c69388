#include "index/write/similarity_gate.h"

#include <algorithm>
#include <cmath>

namespace docsim {
namespace {

// Covers the rounding of sums and of scores.
constexpr double kSlack = 1e-9;

// Reading this many more postings costs less than scoring one false candidate.
constexpr size_t kPostingsPerScore = 32;

}  // namespace

SimilarityGate::SimilarityGate(const CommitView* base, Weighting weighting, SegmentSet& segments)
    : base_(base), scoring_{Measure::kCosine, weighting}, segments_(segments), idf_(base) {}

absl::Status SimilarityGate::NoteAdded(SparseVector vector, Location location) {
  for (const TermId term : vector.terms) lists_[term].push_back(locations_.size());
  vectors_.Append(vector);
  locations_.push_back(location);
  shared_.push_back(0);
  absl::Status status;
  idf_.Add(vector, status);
  return status;
}

absl::Status SimilarityGate::NoteRemoved(Location location) {
  ASSIGN_OR_RETURN(const SparseVector vector, segments_.ReadVector(location));
  absl::Status status;
  idf_.Remove(vector, status);
  return status;
}

void SimilarityGate::Search::Offer(std::string_view id, double score) {
  if (!best || score > best->score || id < best->id) best = {std::string(id), score};
}

absl::StatusOr<std::optional<SimilarityGate::Twin>> SimilarityGate::Closest(SparseVector vector,
                                                                            double min_score) {
  if (vector.size() == 0) return std::nullopt;
  Search search;
  ASSIGN_OR_RETURN(search.least, LeastValue({.min_score = min_score}));
  idf_.Add(vector, search.status);
  search.query = QueryVector::Weigh(vector, scoring_.weighting, idf_, search.status);
  scorer_.SetQuery(search.query, scoring_);
  if (base_ != nullptr) SearchStored(search);
  SearchAdded(search);
  idf_.Remove(vector, search.status);
  RETURN_IF_ERROR(search.status);
  return search.best;
}

// The kernel knows a document d only as d0, under the base's IDF. Scale each of the query's weights
// by its IDF now over its IDF then, which gives q' with q'.d0 = q.d. With |d| >= share * |d0|,
// cos(q, d) >= t needs cos(q', d0) >= t * share * |q| / |q'|.
void SimilarityGate::SearchStored(Search& search) {
  const bool uses_idf = UsesIdf(scoring_.weighting);
  QueryVector scaled;
  for (size_t i = 0; i < search.query.terms.size(); ++i) {
    const TermId term = search.query.terms[i];
    if (term >= base_->commit().next_term()) break;
    const double scale =
        uses_idf ? idf_.Get(term, search.status) / base_->idf().Get(term, search.status) : 1;
    scaled.terms.push_back(term);
    scaled.square += std::pow(scaled.weights.emplace_back(search.query.weights[i] * scale), 2);
  }
  if (scaled.terms.empty()) return;
  const double least = search.least * (1 - kSlack) * (uses_idf ? idf_.LeastShareOfBase() : 1) *
                       std::sqrt(search.query.square / scaled.square);
  if (least > 1) return;
  const absl::StatusOr<Criteria> criteria =
      Criteria::Of(*base_, {.weighting = scoring_.weighting, .min_score = least});
  if (!criteria.ok()) return search.status.Update(criteria.status());

  Matcher matcher(*base_, *criteria);
  ViewReader& reader = matcher.reader();
  matcher.SetQuery(std::move(scaled));
  for (uint32_t segment = 0; segment < base_->segments(); ++segment) {
    if (!matcher.Scan(segment)) continue;
    for (const Candidate candidate : matcher.Candidates()) {
      const DocRef other{segment, static_cast<DocNumber>(candidate.number)};
      if (segments_.IsRemoving(base_->LocationOf(other))) continue;
      const double score = scorer_.Score(reader.Vector(other), idf_, search.status).value;
      if (score >= search.floor()) search.Offer(reader.Id(other), score);
    }
    reader.Release();
  }
  search.status.Update(reader.status());
}

// If cos(q, d) >= t, the terms that d shares hold t^2 of q's squared length or more. So d is in one
// of the shortest lists that together hold more than 1 - t^2 of it.
std::vector<uint32_t> SimilarityGate::AddedCandidates(Search& search) {
  const QueryVector& query = search.query;
  std::vector<std::pair<const std::vector<uint32_t>*, double>> lists;  // with their term's square
  double unread = 0;
  for (size_t i = 0; i < query.terms.size(); ++i) {
    const auto list = lists_.find(query.terms[i]);
    if (list == lists_.end()) continue;
    unread += lists.emplace_back(&list->second, query.weights[i] * query.weights[i]).second;
  }
  std::ranges::sort(lists, {}, [](const auto& list) { return list.first->size(); });
  const double needed = (std::pow(search.floor(), 2) - kSlack) * query.square;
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

void SimilarityGate::SearchAdded(Search& search) {
  for (const uint32_t document : AddedCandidates(search)) {
    if (segments_.IsRemoving(locations_[document])) continue;
    const double score = scorer_.Score(vectors_[document], idf_, search.status).value;
    if (score < search.floor()) continue;
    const absl::StatusOr<Outline> stored = segments_.Read(locations_[document]);
    search.status.Update(stored.status());
    if (stored.ok()) search.Offer(stored->document.id, score);
  }
}

}  // namespace docsim
