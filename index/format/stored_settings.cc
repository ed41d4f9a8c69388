#include "index/format/stored_settings.h"

#include <string>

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
  return stored;
}

absl::StatusOr<Settings> LoadSettings(const storage::Database& database) {
  proto::Settings stored;
  RETURN_IF_ERROR(database.Get(kSettingsKey, stored));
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
  return settings;
}

}  // namespace docsim
