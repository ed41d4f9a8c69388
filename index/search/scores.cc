#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "index/scoring/scorer.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/search/query_parts.h"
#include "index/search/ranker.h"
#include "index/snapshot/planes.h"
#include "index/snapshot/posting_cache.h"

namespace docsim {
namespace {

// The query's dot product with each document of a segment. Terms are added in rising order, as the
// Scorer adds them, so the sums are the same.
absl::StatusOr<std::vector<double>> DotProducts(Ranker& ranker, uint32_t segment) {
  const WeightedVector& query = ranker.query();
  const TermWeights& weights = ranker.criteria().scoring.weights();
  const IdfTable& idf = ranker.snapshot().idf();
  const uint32_t chunks = ChunksFor(ranker.snapshot().entry(segment).size());
  RETURN_IF_ERROR(idf.Load(query.terms));
  std::vector<Postings> postings;
  RETURN_IF_ERROR(ranker.reader().FindPostings(segment, query.terms, postings));
  std::vector<double> dots(size_t{chunks} * kChunk);
  for (size_t i = 0; i < postings.size(); ++i) {
    const double term_idf = weights.uses_idf() ? idf.Get(query.terms[i]) : 1;
    const auto product = [&](uint32_t count) {
      return query.weights[i] * (weights.OfCount(count) * term_idf);
    };
    std::array<double, 16> small{};
    for (uint32_t count = 1; count < small.size(); ++count) small[count] = product(count);
    const auto add = [&](uint32_t document, uint32_t count) {
      dots[document] += count < small.size() ? small[count] : product(count);
    };
    postings[i].list.ForEach(add);
    if (postings[i].planes.low != nullptr) postings[i].planes.ForEach(chunks, add);
  }
  ranker.reader().Release();
  return dots;
}

}  // namespace

absl::StatusOr<std::vector<double>> Searcher::Scores(const Query& query, Measure measure,
                                                     std::optional<Weighting> weighting) const {
  ASSIGN_OR_RETURN(const Criteria criteria,
                   Criteria::Of(*context_, {.measure = measure, .weighting = weighting}));
  Ranker ranker(*context_, criteria);
  ASSIGN_OR_RETURN(const QueryParts parts, QueryParts::Of(query, ranker));
  RETURN_IF_ERROR(parts.GiveTo(ranker));
  Scorer& scorer = ranker.workspace().scorer;
  scorer.SetQuery(ranker.query(), criteria.scoring);
  const Similarity& similarity = criteria.scoring.similarity();
  // What has no terms is like nothing.
  const double unlike = InfoOf(measure).is_distance ? INFINITY : 0;
  std::vector<double> scores;
  scores.reserve(ranker.snapshot().commit().documents());
  for (uint32_t segment = 0; segment < ranker.snapshot().segments(); ++segment) {
    ASSIGN_OR_RETURN(const std::vector<double>* const squares,
                     context_->Squares(segment, criteria.scoring.weights()));
    ASSIGN_OR_RETURN(const std::vector<double> dots, DotProducts(ranker, segment));
    for (const DocNumber number : criteria.selection->members[segment].Members()) {
      const double square = (*squares)[number];
      scores.push_back(square == 0 || ranker.query().terms.empty()
                           ? unlike
                           : similarity.Shown(scorer.Value(dots[number], square)));
    }
  }
  return scores;
}

}  // namespace docsim
