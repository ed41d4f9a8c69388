#include "index/text/settings.h"

#include <algorithm>
#include <cassert>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/names.h"

namespace docsim {
namespace {

struct PresetRules {
  Preset preset;
  std::string_view name;
  Weighting weighting;
  StopWords::Kind stop_words;
};

constexpr PresetRules kPresets[] = {
    {Preset::kStandard, "standard", Weighting::kLogTfidf, StopWords::Kind::kEnglish},
    {Preset::kSklearn, "sklearn", Weighting::kTfidf, StopWords::Kind::kNone},
    {Preset::kBow, "bow", Weighting::kCount, StopWords::Kind::kNone},
};

const PresetRules& RulesOf(Preset preset) {
  const auto* rules = std::ranges::find(kPresets, preset, &PresetRules::preset);
  assert(rules != std::end(kPresets));
  return *rules;
}

Message DescribeStopWords(const StopWords& own) {
  if (own.kind != StopWords::Kind::kCustom)
    return Message(OptionName{"stop_words", std::string(Name(own.kind))});
  return Message(OptionName{"stop_words"}, " (", own.words.size(), " of its own)");
}

}  // namespace

std::string_view Name(StopWords::Kind kind) {
  if (kind == StopWords::Kind::kCustom) return "custom";
  return kind == StopWords::Kind::kEnglish ? "english" : "none";
}

std::vector<Preset> Presets() {
  std::vector<Preset> presets;
  for (const PresetRules& rules : kPresets) presets.push_back(rules.preset);
  return presets;
}

std::string_view Name(Preset preset) { return RulesOf(preset).name; }

absl::StatusOr<Preset> ParsePreset(std::string_view name) {
  return ParseName("preset", Presets(), name);
}

Weighting DefaultWeighting(Preset preset) { return RulesOf(preset).weighting; }

Settings Resolve(const SettingsRequest& request) {
  Settings settings;
  settings.preset = request.preset.value_or(Preset::kStandard);
  settings.stop_words = request.stop_words.value_or(StopWords{RulesOf(settings.preset).stop_words});
  std::vector<std::string>& words = settings.stop_words.words;
  std::sort(words.begin(), words.end());
  words.erase(std::unique(words.begin(), words.end()), words.end());
  settings.stem = request.stem.value_or("");
  settings.ngrams = request.ngrams.value_or(1);
  return settings;
}

Message Describe(const Settings& settings) {
  return Message(
      OptionName{"preset", std::string(Name(settings.preset))}, " ",
      DescribeStopWords(settings.stop_words), " ",
      settings.stem.empty() ? Message() : Message(OptionName{"stem", settings.stem}, " "),
      OptionName{"ngrams", std::to_string(settings.ngrams)});
}

absl::Status CheckSettings(const SettingsRequest& request, const Settings& stored) {
  const Settings named = Resolve(
      {request.preset.value_or(stored.preset), request.stop_words.value_or(stored.stop_words),
       request.stem.value_or(stored.stem), request.ngrams.value_or(stored.ngrams)});
  if (named == stored) return absl::OkStatus();
  return MakeError(absl::StatusCode::kFailedPrecondition,
                   "the index was made with other settings (", Describe(stored),
                   "), and they cannot change. Leave these options out, or make a new index");
}

}  // namespace docsim
