#include "docsim/settings.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace docsim {
namespace {

// In the order of the enumerators.
constexpr std::array kPresets = {"standard", "sklearn", "bow"};
constexpr std::array kWeightings = {"log-tfidf", "tfidf", "count", "binary"};
constexpr std::array kMeasures = {"cosine", "jaccard", "euclidean"};

template <typename Enum, typename Names>
absl::StatusOr<Enum> Parse(const char* subject, const Names& names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  return absl::InvalidArgumentError(absl::StrCat("unknown ", subject, " \"", std::string(name),
                                                 "\". Use one of: ", absl::StrJoin(names, ", ")));
}

}  // namespace

std::string_view Name(Preset preset) { return kPresets[static_cast<size_t>(preset)]; }
std::string_view Name(Weighting weighting) { return kWeightings[static_cast<size_t>(weighting)]; }
std::string_view Name(Measure measure) { return kMeasures[static_cast<size_t>(measure)]; }

absl::StatusOr<Preset> ParsePreset(std::string_view name) {
  return Parse<Preset>("preset", kPresets, name);
}

absl::StatusOr<Weighting> ParseWeighting(std::string_view name) {
  return Parse<Weighting>("weighting", kWeightings, name);
}

absl::StatusOr<Measure> ParseMeasure(std::string_view name) {
  return Parse<Measure>("measure", kMeasures, name);
}

Weighting DefaultWeighting(Preset preset) {
  if (preset == Preset::kSklearn) return Weighting::kTfidf;
  return preset == Preset::kBow ? Weighting::kCount : Weighting::kLogTfidf;
}

Settings Resolve(const SettingsRequest& request) {
  Settings settings;
  settings.preset = request.preset.value_or(Preset::kStandard);
  if (settings.preset != Preset::kStandard) settings.stop_words = {};
  if (request.stop_words) settings.stop_words = *request.stop_words;
  std::vector<std::string>& words = settings.stop_words.words;
  std::sort(words.begin(), words.end());
  words.erase(std::unique(words.begin(), words.end()), words.end());
  settings.stem = request.stem.value_or("");
  settings.ngrams = request.ngrams.value_or(1);
  return settings;
}

}  // namespace docsim
