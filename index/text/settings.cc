#include "index/text/settings.h"

#include <algorithm>
#include <cassert>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/names.h"
#include "base/quote.h"
#include "base/utf8.h"
#include "docsim/document.h"
#include "docsim/status_macros.h"
#include "index/text/analyzer.h"
#include "index/text/stop_words.h"

namespace docsim {
namespace {

struct PresetRules {
  std::string_view name;
  Preset preset;
  Weighting weighting;
  StopWords::Kind stop_words = StopWords::Kind::kNone;
  int title_weight = 0;
  int chars = 0;
  bool strip_accents = false;
};

constexpr PresetRules kPresets[] = {
    {"standard", Preset::kStandard, Weighting::kLogTfidf, StopWords::Kind::kEnglish, 1},
    {"sklearn", Preset::kSklearn, Weighting::kTfidf},
    {"bow", Preset::kBow, Weighting::kCount},
    {"names", Preset::kNames, Weighting::kLogTfidf, StopWords::Kind::kNone, 1, 3, true},
    {"tokens", Preset::kTokens, Weighting::kLogTfidf},
};

constexpr int kMaxChars = 16;

const PresetRules& RulesOf(Preset preset) {
  const auto* rules = std::ranges::find(kPresets, preset, &PresetRules::preset);
  assert(rules != std::end(kPresets));
  return *rules;
}

Settings DefaultsOf(Preset preset) {
  const PresetRules& rules = RulesOf(preset);
  return {.preset = preset,
          .stop_words = {rules.stop_words},
          .chars = rules.chars,
          .min_chars = rules.chars,
          .strip_accents = rules.strip_accents};
}

KeyCounts DefaultWeights(const Settings& settings) {
  const bool has_title = settings.edition != Edition::kFirst;
  return {{"text", 1}, {"title", has_title ? RulesOf(settings.preset).title_weight : 0}};
}

// As with columns, letter case does not make another key.
void Overlay(const KeyCounts& named, KeyCounts& counts) {
  for (const auto& [key, count] : named) {
    const std::string lower = absl::AsciiStrToLower(key);
    const auto known = std::ranges::find_if(
        counts, [&](const auto& one) { return absl::AsciiStrToLower(one.first) == lower; });
    counts[known != counts.end() ? known->first : IsReservedKey(lower) ? lower : key] = count;
  }
}

void Normalize(Settings& settings) {
  StopWords& own = settings.stop_words;
  if (own.kind == StopWords::Kind::kNone) own.words.clear();
  if (own.kind == StopWords::Kind::kEnglish && !own.words.empty()) {
    own = {StopWords::Kind::kCustom, StopWordsOf(settings)};
  }
  std::sort(own.words.begin(), own.words.end());
  own.words.erase(std::unique(own.words.begin(), own.words.end()), own.words.end());
  if (settings.stem == "none") settings.stem.clear();
  KeyCounts usual = DefaultWeights(settings);
  std::erase_if(settings.weights, [&](const auto& one) { return one.second == usual[one.first]; });
  std::erase_if(settings.tags, [](const auto& one) { return one.second == 0; });
}

absl::Status ValidateRange(const char* name, int least, int most, int limit) {
  if (1 <= least && least <= most && most <= limit) return absl::OkStatus();
  return BadArgument(OptionName{name}, " is ",
                     least == 1 || least == most ? "" : absl::StrCat(least, "-"), most,
                     ". Use a number from 1 to ", limit, ", or two of them in rising order.");
}

absl::Status ValidateCounts(const char* name, const KeyCounts& counts) {
  for (const auto& [key, count] : counts) {
    if (key.empty() || !IsUtf8(key) || count < 0 || count > kMaxKeyCount) {
      return BadArgument(OptionName{name}, " needs a key and a whole number from 0 to ",
                         kMaxKeyCount, ", not ", Quoted(key), " and ", count);
    }
  }
  return absl::OkStatus();
}

std::string RangeText(int least, int most, int usual_least) {
  return least == usual_least ? std::to_string(most) : absl::StrCat(least, "-", most);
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
  return Resolve(request, DefaultsOf(request.preset.value_or(Preset::kStandard)));
}

Settings Resolve(const SettingsRequest& request, const Settings& stored) {
  Settings settings = stored;
  if (request.preset && *request.preset != stored.preset) {
    const Settings before = DefaultsOf(stored.preset);
    const Settings after = DefaultsOf(*request.preset);
    const auto follow = [&](auto... members) {
      if (((stored.*members == before.*members) && ...))
        ((settings.*members = after.*members), ...);
    };
    follow(&Settings::stop_words);
    follow(&Settings::chars, &Settings::min_chars);
    follow(&Settings::strip_accents);
    settings.preset = after.preset;
    settings.edition = after.edition;
  }
  if (request.stop_words) settings.stop_words = *request.stop_words;
  if (request.stem) settings.stem = *request.stem;
  if (request.ngrams)
    std::tie(settings.min_ngrams, settings.ngrams) = std::pair(request.min_ngrams, *request.ngrams);
  if (request.chars) {
    settings.chars = *request.chars;
    settings.min_chars = request.min_chars.value_or(settings.chars);
  }
  if (request.strip_accents) settings.strip_accents = *request.strip_accents;
  Overlay(request.weights, settings.weights);
  Overlay(request.tags, settings.tags);
  Normalize(settings);
  return settings;
}

KeyCounts WeightsOf(const Settings& settings) {
  KeyCounts weights = settings.weights;
  weights.merge(DefaultWeights(settings));
  std::erase_if(weights, [](const auto& one) { return one.second == 0; });
  return weights;
}

std::vector<std::string> StopWordsOf(const Settings& settings) {
  const StopWords& own = settings.stop_words;
  if (own.kind == StopWords::Kind::kNone) return {};
  std::set<std::string> words(own.words.begin(), own.words.end());
  if (own.kind == StopWords::Kind::kEnglish) {
    words.merge(
        std::set<std::string>(absl::StrSplit(EnglishStopWords(settings), ' ', absl::SkipEmpty())));
  }
  return {words.begin(), words.end()};
}

absl::Status ValidateSettings(const Settings& settings) {
  RETURN_IF_ERROR(ValidateRange("ngrams", settings.min_ngrams, settings.ngrams, kMaxNgrams));
  RETURN_IF_ERROR(ValidateCounts("weight", settings.weights));
  RETURN_IF_ERROR(ValidateCounts("tags", settings.tags));
  if (!std::ranges::all_of(settings.stop_words.words, IsUtf8))
    return BadArgument("a stop word is not UTF-8");
  if (WeightsOf(settings).empty() && settings.tags.empty()) {
    return BadArgument("nothing would be compared. Give some key a ", OptionName{"weight"},
                       " above 0");
  }
  if (settings.chars == 0) return absl::OkStatus();
  RETURN_IF_ERROR(ValidateRange("chars", settings.min_chars, settings.chars, kMaxChars));
  if (settings.preset == Preset::kNames) return absl::OkStatus();  // it has words too
  if (settings.ngrams > 1) {
    return BadArgument(OptionName{"chars"}, " counts no words, so it does not go with ",
                       OptionName{"ngrams"});
  }
  if (settings.preset == Preset::kSklearn &&
      (settings.stop_words.kind != StopWords::Kind::kNone || !settings.stem.empty())) {
    return BadArgument("under sklearn, ", OptionName{"chars"},
                       " finds no words to stop or stem. Give ", OptionName{"stop_words", "none"},
                       " and ", OptionName{"stem", "none"});
  }
  return absl::OkStatus();
}

Message Describe(const Settings& settings) {
  const Settings usual = DefaultsOf(settings.preset);
  Message all(OptionName{"preset", std::string(Name(settings.preset))}, " ",
              DescribeStopWords(settings.stop_words));
  const auto add = [&](const char* name, const std::string& value) {
    all = Message(all, " ", OptionName{name, value});
  };
  if (!settings.stem.empty()) add("stem", settings.stem);
  add("ngrams", RangeText(settings.min_ngrams, settings.ngrams, 1));
  if (settings.chars != usual.chars || settings.min_chars != usual.min_chars) {
    add("chars", RangeText(settings.min_chars, settings.chars, settings.chars));
  }
  if (settings.strip_accents != usual.strip_accents)
    add(settings.strip_accents ? "strip_accents" : "keep_accents", OptionName::kOn);
  for (const auto& [key, count] : settings.weights)
    add("weight", absl::StrCat(Printable(key), "=", count));
  if (settings.edition == Edition::kFirst) add("weight", "title=0");
  for (const auto& [key, count] : settings.tags)
    add("tags", absl::StrCat(Printable(key), "=", count));
  return all;
}

absl::Status CheckSettings(const SettingsRequest& request, const Settings& stored) {
  const Settings wanted = Resolve(request, stored);
  if (wanted == stored) return absl::OkStatus();
  return MakeError(absl::StatusCode::kFailedPrecondition,
                   "the index was made with other settings (", Describe(stored), "), not (",
                   Describe(wanted), "). Leave these options out, or change them with reindex");
}

}  // namespace docsim
