#include "index/search/criteria.h"

#include <algorithm>
#include <cmath>

#include "base/utf8.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/scoring/similarity.h"
#include "index/search/titles.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

namespace {

absl::Status CheckChoices(const SearchOptions& options) {
  const MeasureInfo& measure = InfoOf(options.measure);
  if (measure.is_distance && (options.recent || options.expand)) {
    return BadArgument(OptionName{options.recent ? "recent" : "expand"}, " needs a score, and ",
                       OptionName{"measure", std::string(measure.name)}, " gives a distance");
  }
  if (options.now && !options.recent)
    return BadArgument(OptionName{"now"}, " is only for ", OptionName{"recent"});
  if (options.distinct && !(*options.distinct > 0 && *options.distinct <= 1))
    return BadArgument(OptionName{"distinct"}, " must be above 0 and at most 1");
  return absl::OkStatus();
}

absl::StatusOr<std::vector<DocRef>> LocateDislikes(const Snapshot& snapshot,
                                                   const Criteria& criteria,
                                                   const SearchOptions& options) {
  std::vector<DocRef> documents;
  for (const std::string& id : options.unlike_ids) {
    ASSIGN_OR_RETURN(documents.emplace_back(), snapshot.Locate(id));
  }
  for (const std::string& title : options.unlike_titles) {
    SnapshotReader reader(snapshot);
    ASSIGN_OR_RETURN(documents.emplace_back(), criteria.LocateTitle(reader, title));
  }
  if (!documents.empty()) RETURN_IF_ERROR(CheckWeight(kDislike, criteria.scoring));
  std::ranges::sort(documents);
  documents.erase(std::unique(documents.begin(), documents.end()), documents.end());
  return documents;
}

absl::Status ResolveKeys(const SearchContext& context, const SearchOptions& options,
                         Criteria& criteria) {
  if (!options.same.empty()) {
    ASSIGN_OR_RETURN(const auto shown, context.Select({.scope = options.scope}));
    ASSIGN_OR_RETURN(SameValue same,
                     SameValue::Of(context.snapshot(), options.same, shown->members));
    criteria.same = std::make_shared<const SameValue>(std::move(same));
  }
  if (const std::optional<Recent>& recent = options.recent) {
    if (recent->half.count() <= 0)
      return BadArgument(OptionName{"recent"}, " needs an age above 0");
    ASSIGN_OR_RETURN(auto dates, context.DatesOf(recent->key, options.scope));
    criteria.recency.emplace(std::move(dates), recent->half, options.now.value_or(Now()));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckWeight(double weight, Scoring scoring) {
  constexpr double kMostWeight = 1e12;
  if (!(std::abs(weight) <= kMostWeight))
    return BadArgument("a weight must be a number from -1e12 to 1e12");
  if (!scoring.measure().compares_sets || weight == 0 || weight == 1) return absl::OkStatus();
  return BadArgument("dislikes and weights need ", OptionName{"measure", "cosine"}, " or ",
                     OptionName{"measure", "euclidean"}, ": under ", scoring.measure().name,
                     " a term counts wholly or not at all");
}

absl::StatusOr<DocRef> Criteria::LocateTitle(SnapshotReader& reader,
                                             const std::string& title) const {
  if (!IsUtf8(title)) return absl::InvalidArgumentError("the title is not valid UTF-8");
  return docsim::LocateTitle(reader, title, scope.get());
}

absl::StatusOr<Criteria> Criteria::Of(const SearchContext& context, const SearchOptions& options,
                                      bool labelled) {
  if (options.k == 0) return BadArgument(OptionName{"k"}, " must be at least 1");
  RETURN_IF_ERROR(CheckChoices(options));
  const Snapshot& snapshot = context.snapshot();
  Criteria criteria{Scoring(options.measure, options.weighting, snapshot.settings().preset),
                    std::clamp<size_t>(snapshot.commit().documents(), 1, options.k)};
  ASSIGN_OR_RETURN(criteria.least_value, criteria.scoring.similarity().LeastValue(options));
  ASSIGN_OR_RETURN(criteria.selection, context.Select({options.where, options.scope, labelled}));
  if (!options.scope.empty()) {
    ASSIGN_OR_RETURN(criteria.scope, context.Select({.scope = options.scope}));
  }
  if (options.distinct) {
    ASSIGN_OR_RETURN(const double least, Cosine().LeastValue({.min_score = options.distinct}));
    criteria.distinct = {&TermWeights::Of(options.weighting, snapshot.settings().preset), least};
  }
  RETURN_IF_ERROR(ResolveKeys(context, options, criteria));
  criteria.expand = options.expand;
  criteria.offset = std::min<size_t>(options.offset, snapshot.commit().documents());
  ASSIGN_OR_RETURN(criteria.unlike, LocateDislikes(snapshot, criteria, options));
  return criteria;
}

absl::Status Criteria::PrepareForMany(const Snapshot& snapshot, size_t queries, int threads) {
  constexpr size_t kDocumentsPerQuery = 64;  // that are read in the time of the quickest query
  if (!is_plain() || queries * kDocumentsPerQuery < snapshot.commit().documents())
    return absl::OkStatus();
  ASSIGN_OR_RETURN(shadows, Shadows::Find(snapshot, selection->eligible, scoring.weights(),
                                          same.get(), k, threads));
  if (!shadows) return absl::OkStatus();
  Selection rest = *selection;
  for (uint32_t segment = 0; segment < snapshot.segments(); ++segment)
    rest.eligible[segment].EraseAll(shadows->documents()[segment]);
  selection = std::make_shared<const Selection>(std::move(rest));
  return absl::OkStatus();
}

absl::StatusOr<Criteria> Criteria::OfPairs(const SearchContext& context,
                                           const DuplicateOptions& options) {
  const auto suits = [](const MeasureInfo& info) { return info.finds_duplicates(); };
  if (!suits(InfoOf(options.measure))) {
    return BadArgument("duplicates are found by ", NamesOfMeasures(suits), ", not ",
                       Name(options.measure));
  }
  if (!(options.min_score > 0)) return BadArgument(OptionName{"min_score"}, " must be above 0");
  return Of(context, {.measure = options.measure,
                      .weighting = options.weighting,
                      .min_score = options.min_score,
                      .where = options.where,
                      .scope = options.scope,
                      .same = options.same});
}

}  // namespace docsim
