#ifndef DOCSIM_INDEX_SCORING_WEIGHTING_H_
#define DOCSIM_INDEX_SCORING_WEIGHTING_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include "docsim/settings.h"
#include "index/format/keys.h"

namespace docsim {

// The rules of one Weighting: a term's weight is OfCount(tf), times its IDF if uses_idf().
class TermWeights {
 public:
  // Squared norms that depend on IDF are a part of the state; the others never change.
  using NormStore = std::variant<NormKind, SegmentPart>;
  using Formula = double (*)(uint32_t count);

  static constexpr uint32_t kTabled = 256;

  static std::span<const TermWeights> All();
  static const TermWeights& Of(Weighting weighting);
  static const TermWeights& Of(std::optional<Weighting> weighting, Preset preset) {
    return Of(weighting.value_or(DefaultWeighting(preset)));
  }

  // 1 + ln tf without IDF, which is no Weighting: the documents' side of an expanded search.
  static const TermWeights& LogCounts();

  TermWeights(const TermWeights&) = delete;  // there is one of each, in All

  std::optional<Weighting> weighting() const { return weighting_; }
  std::string_view name() const { return name_; }
  bool uses_idf() const { return std::holds_alternative<NormKind>(norms_); }
  bool is_scaled() const { return uses_idf(); }                            // to a norm of 1
  NormKind norm_kind() const { return std::get<NormKind>(norms_); }        // if it uses IDF
  SegmentPart norm_part() const { return std::get<SegmentPart>(norms_); }  // if not

  // 0 for a count of 0, and 1 for a count of 1.
  double OfCount(uint32_t count) const {
    if (count >= kTabled) [[unlikely]]
      return formula_(count);
    return exact_[count];
  }
  // For counts below kTabled.
  const float* floats() const { return floats_.data(); }

 private:
  TermWeights(std::optional<Weighting> weighting, std::string_view name, Formula formula,
              NormStore norms);

  std::optional<Weighting> weighting_;
  std::string_view name_;
  Formula formula_;
  NormStore norms_;
  std::array<double, kTabled> exact_{};
  std::array<float, kTabled> floats_{};
};

// Those whose norms every commit must keep up.
inline constexpr std::array kIdfWeightings = {Weighting::kLogTfidf, Weighting::kTfidf};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCORING_WEIGHTING_H_
