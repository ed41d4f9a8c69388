#include "index/search/ranker.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "docsim/status_macros.h"
#include "index/format/doc_set.h"
#include "index/scoring/scorer.h"
#include "index/snapshot/document_cache.h"

namespace docsim {

absl::StatusOr<WeightedVector> Ranker::Weigh(SparseVector vector) const {
  return WeightedVector::Of(vector, criteria_.scoring.weights(), snapshot().idf());
}

absl::StatusOr<WeightedVector> Ranker::Weigh(DocRef document) {
  ASSIGN_OR_RETURN(const SparseVector vector, reader_.Vector(document));
  return Weigh(vector);
}

absl::Status Ranker::SetQuery(WeightedVector query, SameValue::Values values) {
  query_ = std::move(query);
  values_ = std::move(values);
  plan_.reset();
  workspace_->scorer_user = nullptr;
  if (query_.terms.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(plan_,
                   ScanPlan::Make(query_, criteria_.scoring, criteria_.least_value, snapshot()));
  return absl::OkStatus();
}

absl::Status Ranker::SetQuery(DocRef document) {
  ASSIGN_OR_RETURN(WeightedVector query, Weigh(document));
  return SetQuery(std::move(query),
                  criteria_.same ? criteria_.same->ValuesOf({&document, 1}) : SameValue::Values());
}

absl::StatusOr<bool> Ranker::Scan(uint32_t segment, uint32_t end) {
  const DocSet* eligible = &criteria_.selection->eligible[segment];
  if (!plan_ || end == 0 || eligible->empty()) return false;
  segment_ = segment;
  if (criteria_.same) {
    const size_t count = criteria_.same->Select(values_, segment, *eligible, workspace_->eligible);
    if (count == 0) return false;
    eligible = &workspace_->eligible;
    if (!plan_->is_pruned && IsQuickerToScore(count, snapshot().entry(segment).size())) {
      workspace_->scanner.ListAll(*eligible);
      return true;
    }
  }
  RETURN_IF_ERROR(
      workspace_->scanner.Scan(*plan_, reader_, segment, *eligible, end,
                               criteria_.recency ? criteria_.recency->ForScan(segment) : Aging()));
  return true;
}

absl::Status Ranker::OfferBest(TopK& top, Admit admit, size_t refused) {
  // First the few highest bounds. Their values raise the threshold for all the others.
  const float first =
      std::max(workspace_->scanner.GuessThreshold(top.k() + refused), LeastBound(top.threshold()));
  RETURN_IF_ERROR(OfferBetween(first, INFINITY, top, admit));
  const float second = LeastBound(top.threshold());
  return second < first ? OfferBetween(second, first, top, admit) : absl::OkStatus();
}

absl::Status Ranker::OfferBetween(float low, float high, TopK& top, Admit admit) {
  constexpr size_t kFirstRun = 16;
  constexpr size_t kAhead = 4;
  std::span<Candidate> rest = workspace_->scanner.Between(low, high);
  ASSIGN_OR_RETURN(const DocumentCache* const documents, reader_.Documents(segment_));
  const auto higher = [](const Candidate& a, const Candidate& b) { return a.bound > b.bound; };
  // Sorts ever longer runs, because the threshold usually cuts off most candidates.
  for (size_t run = top.k() + kFirstRun; !rest.empty(); run *= 4) {
    const std::span<Candidate> best = rest.first(std::min(run, rest.size()));
    std::ranges::nth_element(rest, best.end(), higher);
    rest = rest.subspan(best.size());
    for (const Candidate candidate : best) documents->FetchPointers(candidate.number);
    std::ranges::sort(best, higher);
    for (size_t i = 0, fetched = 0; i < best.size(); ++i) {
      if (best[i].bound < LeastBound(top.threshold())) return absl::OkStatus();
      for (; fetched < std::min(i + kAhead, best.size()); ++fetched)
        documents->FetchVector(best[fetched].number);
      const DocRef document{segment_, best[i].number};
      if (!admit(document)) continue;
      ASSIGN_OR_RETURN(const ScoredDoc scored, Score(document));
      if (IsLeftForLast(scored)) continue;
      // All exactness rests on this.
      assert(scored.value < criteria_.least_ranked() || best[i].bound >= LeastBound(scored.value));
      RETURN_IF_ERROR(top.Offer(scored, reader_));
    }
  }
  return absl::OkStatus();
}

absl::Status Ranker::OfferUnscanned(TopK& top, Admit admit) {
  if (!plan_) return absl::OkStatus();
  if (criteria_.shadows) {
    for (const DocRef document : criteria_.shadows->SharingRareTerms(query_.terms)) {
      if (HasValuesOfQuery(document) && admit(document)) RETURN_IF_ERROR(ScoreInto(document, top));
    }
  }
  if (!criteria_.scoring.ties_strangers() || ScorerOfQuery().Value(0, 1) < top.threshold())
    return absl::OkStatus();
  for (uint32_t segment = 0; segment < snapshot().segments(); ++segment)
    RETURN_IF_ERROR(OfferStrangers(segment, top, admit));
  return absl::OkStatus();
}

absl::Status Ranker::OfferStrangers(uint32_t segment, TopK& top, Admit admit) {
  const DocSet* eligible = &criteria_.selection->eligible[segment];
  if (criteria_.same) {
    if (criteria_.same->Select(values_, segment, *eligible, workspace_->eligible) == 0)
      return absl::OkStatus();
    eligible = &workspace_->eligible;
  }
  const bool are_few = IsQuickerToScore(eligible->Count(), snapshot().entry(segment).size());
  const std::vector<DocNumber> few = are_few ? eligible->Members() : std::vector<DocNumber>();
  const std::vector<DocNumber>* order = &few;
  if (!are_few) {
    ASSIGN_OR_RETURN(order, snapshot().cache(segment).OrderOfIds(snapshot().database()));
  }
  for (const DocNumber number : *order) {
    if (!eligible->Has(number) || !admit({segment, number})) continue;
    ASSIGN_OR_RETURN(const ScoredDoc scored, Score({segment, number}));
    if (scored.shares_terms) continue;
    ASSIGN_OR_RETURN(const bool is_taken, top.Takes(scored, reader_));
    if (!is_taken && !are_few) break;  // nor will any later id be
    RETURN_IF_ERROR(top.Offer(scored, reader_));
  }
  return absl::OkStatus();
}

Scorer& Ranker::ScorerOfQuery() {
  if (std::exchange(workspace_->scorer_user, this) != this)
    workspace_->scorer.SetQuery(query_, criteria_.scoring);
  return workspace_->scorer;
}

absl::StatusOr<ScoredDoc> Ranker::Score(DocRef document, const Recency* recency) {
  assert(plan_);
  const Scorer& scorer = ScorerOfQuery();
  ASSIGN_OR_RETURN(const SparseVector vector, reader_.Vector(document));
  ASSIGN_OR_RETURN(const Scorer::Result result, scorer.Score(vector, snapshot().idf()));
  ScoredDoc scored{result.value, document.segment, document.number, result.dot > 0};
  if (recency != nullptr)
    scored.value = result.value < criteria_.least_value
                       ? 0
                       : recency->Lower(scorer.Unrounded(result), document);
  return scored;
}

absl::Status Ranker::ScoreInto(DocRef document, TopK& top) {
  ASSIGN_OR_RETURN(const ScoredDoc scored, Score(document));
  return top.Offer(scored, reader_);
}

}  // namespace docsim
