#include "index/scoring/similarity.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <string_view>
#include <vector>

#include "base/names.h"
#include "base/round_down.h"
#include "docsim/message.h"

namespace docsim {

const Similarity& Similarity::Of(Measure measure) {
  const auto* found =
      std::ranges::find(kSimilarities, measure, [](auto get) { return get().info().measure; });
  assert(found != kSimilarities.end());
  return (*found)();
}

double Similarity::RoundValue(double value) {
  constexpr double kScale = 1e12;
  return std::abs(value) < 0x1p52 / kScale ? std::nearbyint(value * kScale) / kScale : value;
}

float Similarity::LeastBound(double value, bool /*is_scaled*/, double /*query_norm*/) const {
  return std::max(RoundDown(value - kValueSlack), std::numeric_limits<float>::min());
}

absl::StatusOr<double> Similarity::LeastValue(const SearchOptions& options) const {
  if (options.max_distance) {
    const auto is_distance = [](const MeasureInfo& info) { return info.is_distance; };
    return BadArgument(OptionName{"max_distance"}, " needs ",
                       OptionName{"measure", NamesOfMeasures(is_distance)}, ". For scores, use ",
                       OptionName{"min_score"});
  }
  const double score = options.min_score.value_or(0);
  if (!(score >= 0 && score <= 1))
    return BadArgument(OptionName{"min_score"}, " must be from 0 to 1");
  return std::max(RoundValue(score), std::numeric_limits<double>::min());  // a score of 0 is no hit
}

std::string NamesOfMeasures(bool (*holds)(const MeasureInfo&)) {
  std::string names;
  for (const auto get : kSimilarities) {
    if (holds(get().info())) names.append(names.empty() ? "" : " or ").append(get().info().name);
  }
  return names;
}

std::vector<Measure> Measures() {
  std::vector<Measure> all(kSimilarities.size());
  std::ranges::transform(kSimilarities, all.begin(), [](auto get) { return get().info().measure; });
  return all;
}

const MeasureInfo& InfoOf(Measure measure) { return Similarity::Of(measure).info(); }

std::string_view Name(Measure measure) { return InfoOf(measure).name; }

absl::StatusOr<Measure> ParseMeasure(std::string_view name) {
  return ParseName("measure", Measures(), name);
}

}  // namespace docsim
