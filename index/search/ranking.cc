#include "index/search/ranking.h"

#include <algorithm>
#include <limits>

#include "docsim/status_macros.h"
#include "index/search/expansion.h"

namespace docsim {
namespace {

constexpr double kAnyScore = std::numeric_limits<double>::min();

}  // namespace

absl::Status Ranking::Start(QueryParts query) {
  query_ = std::move(query);
  RETURN_IF_ERROR(query_.GiveTo(ranker_));
  if (criteria_.distinct) distinct_.emplace(*criteria_.distinct);
  for (const auto& [document, weight] : query_.documents) {
    judged_.push_back(document);
    if (distinct_) RETURN_IF_ERROR(distinct_->Insert(document, ranker_.reader()));
  }
  if (criteria_.expand && criteria_.least_value > kAnyScore) {
    near_ = std::make_shared<Selection>();
    for (const DocSet& eligible : criteria_.selection->eligible)
      near_->eligible.emplace_back().ClearLike(eligible);
  }
  StartPass(0);
  return absl::OkStatus();
}

size_t Ranking::Wanted() const {
  const size_t all = criteria_.offset + criteria_.k;
  return criteria_.expand && !second_ ? std::min(all, kInformants) : all;
}

void Ranking::StartPass(size_t spare) {
  const size_t missing = Wanted() - best_.size();
  if (distinct_) spare = std::max(spare, 2 + missing / 4);  // so that a few copies need no more
  std::ranges::sort(judged_);
  top_.emplace(missing + spare, Searching().criteria().least_ranked());
}

absl::Status Ranking::Scan(uint32_t segment) {
  Ranker& ranker = Searching();
  ASSIGN_OR_RETURN(const bool scanned, ranker.Scan(segment));
  if (!scanned) return absl::OkStatus();
  if (near_ && !second_) {
    for (const Candidate candidate : ranker.Candidates())
      near_->eligible[segment].Insert(candidate.number);
  }
  absl::Status status;
  const auto admit = [&](DocRef document) {
    if (std::ranges::binary_search(judged_, document)) return false;
    if (!near_ || !is_expanding()) return true;
    const absl::StatusOr<ScoredDoc> plain = ranker_.PlainScore(document);
    status.Update(plain.status());
    return plain.ok() && plain->value >= criteria_.least_value;
  };
  RETURN_IF_ERROR(ranker.OfferBest(top_.value(), admit, judged_.size()));
  return status;
}

absl::Status Ranking::Judge(ScoredDoc found) {
  const DocRef document = found.document();
  judged_.push_back(document);
  if (distinct_) {
    ASSIGN_OR_RETURN(const auto original, distinct_->InsertUnlessCopy(document, ranker_.reader()));
    if (original) {
      passed_over_.push_back({best_.size(), document, *original});
      return absl::OkStatus();
    }
  }
  if (is_expanding()) {
    ASSIGN_OR_RETURN(found, ranker_.Score(document));
  }
  best_.push_back(found);
  return absl::OkStatus();
}

absl::Status Ranking::EndPass() {
  RETURN_IF_ERROR(Searching().OfferUnscanned(top_.value(), [&](DocRef document) {
    return !std::ranges::binary_search(judged_, document);
  }));
  const size_t depth = top_.value().k();
  ASSIGN_OR_RETURN(std::vector<ScoredDoc> found, top_.value().Take(ranker_.reader()));
  top_.reset();
  if (!distinct_ && !criteria_.expand) {
    best_ = std::move(found);
  } else {
    for (size_t i = 0; i < found.size() && best_.size() < Wanted(); ++i)
      RETURN_IF_ERROR(Judge(found[i]));
    if (best_.size() < Wanted() && found.size() == depth) {
      StartPass(4 * depth);
      return absl::OkStatus();
    }
    if (criteria_.expand && !second_ && !best_.empty() &&
        best_.size() < criteria_.offset + criteria_.k)
      return StartSecondSearch();
    // A dislike can take a term from the second query that the first has.
    if (is_expanding() && best_.size() < Wanted()) {
      second_->end = best_.size();
      StartPass(0);
      return absl::OkStatus();
    }
  }
  best_.erase(best_.begin(),
              best_.begin() + static_cast<ptrdiff_t>(std::min(criteria_.offset, best_.size())));
  return absl::OkStatus();
}

absl::Status Ranking::StartSecondSearch() {
  Criteria criteria = criteria_;
  criteria.scoring = ExpandedScoring();
  criteria.least_value = kAnyScore;
  if (near_) criteria.selection = near_;
  second_ = std::make_unique<SecondSearch>(std::move(criteria), ranker_, best_.size());
  ASSIGN_OR_RETURN(WeightedVector query, ExpandedQuery(query_, best_, ranker_.reader()));
  RETURN_IF_ERROR(second_->ranker.SetQuery(std::move(query), query_.values));
  StartPass(0);
  return absl::OkStatus();
}

void Ranking::Release() {
  ranker_.reader().Release();
  if (second_) second_->ranker.reader().Release();
}

Ranker* Ranking::ExpanderOf(size_t place) {
  place += criteria_.offset;
  const bool found_it =
      second_ && place >= second_->informants && place < second_->end.value_or(place + 1);
  return found_it ? &second_->ranker : nullptr;
}

}  // namespace docsim
