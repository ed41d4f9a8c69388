#include "index/jobs/verdict.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/format/doc_set.h"
#include "index/format/document_pages.h"
#include "index/jobs/ridge.h"

namespace docsim {

absl::StatusOr<Criteria> AmongLabelled(const SearchContext& context, const SearchOptions& options) {
  if (std::ranges::contains(options.same, "label"))
    return BadArgument(OptionName{"same", "label"},
                       " would give away the label that is to be found");
  ASSIGN_OR_RETURN(Criteria criteria, Criteria::Of(context, options, /*labelled=*/true));
  if (std::ranges::all_of(criteria.selection->members, &DocSet::empty)) {
    const bool is_filtered = !options.where.empty() || !options.scope.empty();
    return MakeError(absl::StatusCode::kFailedPrecondition, "no document",
                     is_filtered ? Message(" that meets ", OptionName{"where"}) : Message(),
                     " has a label. Add documents with a ", OptionName{"label"},
                     " column, or give them one with ", OptionName{"set"});
  }
  return criteria;
}

absl::StatusOr<std::string_view> LabelOf(SnapshotReader& reader, DocRef document) {
  ASSIGN_OR_RETURN(const Names names, reader.NamesOf(document));
  return names.label.value_or("");
}

absl::StatusOr<Verdict> Verdict::Of(SnapshotReader& reader, Scoring scoring,
                                    std::span<const ScoredDoc> neighbors) {
  Verdict verdict;
  if (neighbors.empty()) return verdict;
  if (scoring.measure().is_inner_product) {
    ASSIGN_OR_RETURN(verdict.weights, RidgeWeights(reader, scoring.weights(), neighbors));
  } else {
    for (const ScoredDoc& neighbor : neighbors)
      verdict.weights.push_back(scoring.similarity().Vote(neighbor.value));
  }
  std::map<std::string_view, double> sums;
  double size = 0;
  for (size_t i = 0; i < neighbors.size(); ++i) {
    ASSIGN_OR_RETURN(const std::string_view label, LabelOf(reader, neighbors[i].document()));
    sums[label] += verdict.weights[i];
    size += std::abs(verdict.weights[i]);
  }
  const double tie = 1e-12 * size;
  auto best = sums.begin();
  double positive = 0;
  for (auto one = sums.begin(); one != sums.end(); ++one) {
    if (one->second > best->second + tie) best = one;
    positive += std::max(one->second, 0.0);
  }
  verdict.label = best->first;
  verdict.confidence = best->second > 0 ? best->second / positive : 0;
  return verdict;
}

}  // namespace docsim
