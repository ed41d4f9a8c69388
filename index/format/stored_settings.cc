#include "index/format/stored_settings.h"

#include <algorithm>
#include <utility>

#include "docsim/status_macros.h"
#include "index/format/keys.h"
#include "index/text/analyzer.h"
#include "storage/errors.h"

namespace docsim {

proto::Settings EncodeSettings(const Settings& settings) {
  proto::Settings stored;
  stored.set_preset(std::string(Name(settings.preset)));
  stored.set_stop_word_kind(static_cast<uint32_t>(settings.stop_words.kind));
  for (const std::string& word : settings.stop_words.words) stored.add_stop_words(word);
  stored.set_stem(settings.stem);
  stored.set_ngrams(settings.ngrams);
  stored.set_analysis_version(AnalysisVersion(settings));
  stored.set_edition(static_cast<uint32_t>(settings.edition));
  stored.set_min_ngrams(settings.min_ngrams);
  stored.set_chars(settings.chars);
  stored.set_min_chars(settings.min_chars);
  stored.set_strip_accents(settings.strip_accents);
  for (const auto& [counts, out] : {std::pair{&settings.weights, stored.mutable_weights()},
                                    {&settings.tags, stored.mutable_tags()}}) {
    for (const auto& [key, count] : *counts) {
      proto::Settings::KeyCount& entry = *out->Add();
      entry.set_key(key);
      entry.set_count(count);
    }
  }
  return stored;
}

absl::StatusOr<Settings> LoadSettings(const storage::Database& database,
                                      std::string* analysis_version) {
  proto::Settings stored;
  RETURN_IF_ERROR(database.Get(kSettingsKey, stored));
  if (analysis_version != nullptr) *analysis_version = stored.analysis_version();
  return DecodeSettings(stored);
}

absl::StatusOr<Settings> DecodeSettings(const proto::Settings& stored) {
  Settings settings;
  const absl::StatusOr<Preset> preset = ParsePreset(stored.preset());
  if (!preset.ok() || stored.stop_word_kind() > static_cast<uint32_t>(StopWords::Kind::kCustom)) {
    return storage::Damaged("the settings make no sense");
  }
  settings.preset = *preset;
  settings.stop_words = {static_cast<StopWords::Kind>(stored.stop_word_kind()),
                         {stored.stop_words().begin(), stored.stop_words().end()}};
  settings.stem = stored.stem();
  settings.ngrams = static_cast<int>(stored.ngrams());
  settings.min_ngrams = std::max(1, static_cast<int>(stored.min_ngrams()));
  settings.chars = static_cast<int>(stored.chars());
  settings.min_chars = static_cast<int>(stored.min_chars());
  settings.strip_accents = stored.strip_accents();
  for (const auto& entry : stored.weights())
    settings.weights[entry.key()] = static_cast<int>(entry.count());
  for (const auto& entry : stored.tags())
    settings.tags[entry.key()] = static_cast<int>(entry.count());
  // The editions differ only under this preset.
  if (settings.preset == Preset::kStandard &&
      stored.edition() <= static_cast<uint32_t>(Edition::kFirst))
    settings.edition = Edition::kFirst;
  return settings;
}

}  // namespace docsim
