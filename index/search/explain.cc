#include "index/search/explain.h"

#include <algorithm>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/last_at_most.h"
#include "docsim/status_macros.h"
#include "index/scoring/similarity.h"
#include "index/scoring/weighted_vector.h"

namespace docsim {
namespace {

// Their contributions add up to what Ranker::Score gives.
absl::StatusOr<std::vector<SharedTerm>> SharedTerms(Ranker& ranker, DocRef document) {
  const WeightedVector& query = ranker.query();
  const Criteria& criteria = ranker.criteria();
  ASSIGN_OR_RETURN(const WeightedVector other, ranker.Weigh(document));
  Products products{.is_scaled = criteria.scoring.weights().is_scaled(),
                    .query_square = query.square,
                    .document_square = other.square,
                    .query_norm = query.scaled_norm};
  std::vector<SharedTerm> shared;
  for (size_t i = 0; i < other.terms.size(); ++i) {
    const size_t at = LastAtMost<TermId>(query.terms, other.terms[i]);
    if (query.terms[at] != other.terms[i]) continue;
    ASSIGN_OR_RETURN(const std::string_view spelling, ranker.snapshot().Spelling(other.terms[i]));
    shared.push_back({std::string(spelling), query.weights[at] * other.weights[i]});
    products.dot += shared.back().contribution;
  }
  const double divisor = criteria.scoring.similarity().Divisor(products) /
                         (criteria.recency ? criteria.recency->Factor(document) : 1);
  for (SharedTerm& term : shared) term.contribution /= divisor;
  std::ranges::sort(shared, [](const SharedTerm& a, const SharedTerm& b) {
    return std::tie(b.contribution, a.term) < std::tie(a.contribution, b.term);
  });
  return shared;
}

absl::StatusOr<std::vector<Copy>> CopiesBefore(Ranking& ranking, size_t place) {
  const std::span<const Ranking::PassedOver> all = ranking.passed_over();
  const size_t before = ranking.criteria().offset + place;
  SnapshotReader& reader = ranking.ranker().reader();
  std::vector<Copy> copies;
  for (auto one = std::ranges::lower_bound(all, before, {}, &Ranking::PassedOver::before);
       one != all.end() && one->before == before; ++one) {
    ASSIGN_OR_RETURN(const std::string_view id, reader.Id(one->document));
    ASSIGN_OR_RETURN(const std::string_view similar_to, reader.Id(one->original.document));
    copies.push_back({std::string(id), std::string(similar_to), one->original.cosine});
  }
  return copies;
}

}  // namespace

absl::Status Explain(Ranking& ranking, size_t place, Hit& hit) {
  const Criteria& criteria = ranking.criteria();
  const DocRef document = ranking.best()[place].document();
  ASSIGN_OR_RETURN(hit.terms, SharedTerms(ranking.ranker(), document));

  Reasons reasons;
  if (criteria.same) reasons.same = criteria.same->Shared(ranking.query().values, document);
  if (criteria.recency) reasons.recent = criteria.recency->Describe(document);
  ASSIGN_OR_RETURN(reasons.passed_over, CopiesBefore(ranking, place));
  if (Ranker* const expander = ranking.ExpanderOf(place)) {
    ASSIGN_OR_RETURN(const ScoredDoc scored, expander->Score(document));
    ASSIGN_OR_RETURN(std::vector<SharedTerm> terms, SharedTerms(*expander, document));
    reasons.expand = {scored.value, std::move(terms)};
  }
  if (criteria.same || reasons.recent || reasons.expand || !reasons.passed_over.empty())
    hit.reasons = std::make_shared<const Reasons>(std::move(reasons));
  return absl::OkStatus();
}

}  // namespace docsim
