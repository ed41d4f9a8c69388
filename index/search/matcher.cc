#include "index/search/matcher.h"

#include <algorithm>
#include <cmath>

namespace docsim {

absl::StatusOr<Criteria> Criteria::Of(const CommitView& view, const SearchOptions& options,
                                      bool labelled) {
  Criteria criteria{
      Scoring::Of(options.measure, options.weighting, view.settings().preset),
      std::clamp<size_t>(view.commit().documents(), 1, std::max<size_t>(options.k, 1))};
  ASSIGN_OR_RETURN(criteria.least_value, LeastValue(options));
  ASSIGN_OR_RETURN(criteria.selection, view.Select({options.where, options.scope, labelled}));
  if (!options.scope.empty()) {
    ASSIGN_OR_RETURN(criteria.scope, view.Select({.scope = options.scope}));
  }
  return criteria;
}

QueryVector Matcher::Weigh(SparseVector vector) {
  return QueryVector::Weigh(vector, criteria_.scoring.weighting, reader_.view().idf(),
                            reader_.status());
}

void Matcher::SetQuery(QueryVector query) {
  query_ = std::move(query);
  if (query_.terms.empty()) return;
  const CommitView& view = reader_.view();
  plan_.Make(query_, criteria_.scoring, criteria_.least_value, view, reader_.status());
  work_->scorer_user = nullptr;
}

bool Matcher::Scan(uint32_t segment, uint32_t end) {
  const DocSet& eligible = criteria_.selection->eligible[segment];
  if (query_.terms.empty() || end == 0 || eligible.empty()) return false;
  segment_ = segment;
  work_->scanner.Scan(plan_, reader_, segment, eligible, end);
  return true;
}

void Matcher::OfferBest(TopK& top, Admit admit, size_t refused) {
  // First the few best bounds. Their values raise the floor for all the others.
  const float first =
      std::max(work_->scanner.GuessFloor(top.k() + refused), plan_.KeyFloor(top.floor()));
  OfferBetween(first, INFINITY, top, admit);
  const float second = plan_.KeyFloor(top.floor());
  if (second < first) OfferBetween(second, first, top, admit);
}

void Matcher::OfferBetween(float low, float high, TopK& top, Admit admit) {
  constexpr size_t kFirstRun = 16;
  constexpr size_t kAhead = 4;
  std::span<Candidate> rest = work_->scanner.Between(low, high);
  const DocumentCache* documents = reader_.Documents(segment_);
  if (documents == nullptr) return;
  const auto higher = [](const Candidate& a, const Candidate& b) { return a.key > b.key; };
  // Sorts ever longer runs, because the floor usually cuts off most candidates.
  for (size_t run = top.k() + kFirstRun; !rest.empty(); run *= 4) {
    const std::span<Candidate> best = rest.first(std::min(run, rest.size()));
    std::ranges::nth_element(rest, best.end(), higher);
    rest = rest.subspan(best.size());
    for (const Candidate candidate : best) documents->FetchPointers(candidate.number);
    std::ranges::sort(best, higher);
    for (size_t i = 0, fetched = 0; i < best.size(); ++i) {
      if (best[i].key < plan_.KeyFloor(top.floor())) return;
      for (; fetched < std::min(i + kAhead, best.size()); ++fetched) {
        documents->FetchVector(best[fetched].number);
      }
      const DocRef document{segment_, static_cast<DocNumber>(best[i].number)};
      if (admit(document)) top.Offer(Score(document), reader_);
    }
  }
}

Match Matcher::Score(DocRef document) {
  if (std::exchange(work_->scorer_user, this) != this) {
    work_->scorer.SetQuery(query_, criteria_.scoring);
  }
  const Scorer::Result result =
      work_->scorer.Score(reader_.Vector(document), reader_.view().idf(), reader_.status());
  return {result.value, document.segment, document.number, result.shares_terms};
}

}  // namespace docsim
