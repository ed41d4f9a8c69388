#include "index/scoring/weighting.h"

#include <algorithm>
#include <cassert>
#include <vector>

#include "absl/status/statusor.h"
#include "base/names.h"
#include "index/text/term_vector.h"

namespace docsim {
namespace {

double Linear(uint32_t count) { return count; }
double Presence(uint32_t /*count*/) { return 1; }

}  // namespace

std::span<const TermWeights> TermWeights::All() {
  static const TermWeights kAll[] = {
      {Weighting::kLogTfidf, "log-tfidf", LogCount, NormKind::kLogTfidf},
      {Weighting::kTfidf, "tfidf", Linear, NormKind::kTfidf},
      {Weighting::kCount, "count", Linear, SegmentPart::kCountSquares},
      {Weighting::kBinary, "binary", Presence, SegmentPart::kTermCounts},
      {std::nullopt, "", LogCount, SegmentPart::kLogSquares},
  };
  return kAll;
}

const TermWeights& TermWeights::Of(Weighting weighting) {
  const auto found = std::ranges::find(All(), std::optional(weighting), &TermWeights::weighting);
  assert(found != All().end());
  return *found;
}

const TermWeights& TermWeights::LogCounts() { return All().back(); }

TermWeights::TermWeights(std::optional<Weighting> weighting, std::string_view name, Formula formula,
                         NormStore norms)
    : weighting_(weighting), name_(name), formula_(formula), norms_(norms) {
  assert(uses_idf() == (weighting && std::ranges::contains(kIdfWeightings, *weighting)));
  assert(formula(1) == 1);  // posting lists keep no count of 1
  for (uint32_t count = 1; count < kTabled; ++count) {
    exact_[count] = formula(count);
    floats_[count] = static_cast<float>(exact_[count]);
  }
}

std::vector<Weighting> Weightings() {
  std::vector<Weighting> all;
  for (const TermWeights& weights : TermWeights::All()) {
    if (const auto weighting = weights.weighting()) all.push_back(*weighting);
  }
  return all;
}

std::string_view Name(Weighting weighting) { return TermWeights::Of(weighting).name(); }

absl::StatusOr<Weighting> ParseWeighting(std::string_view name) {
  return ParseName("weighting", Weightings(), name);
}

}  // namespace docsim
