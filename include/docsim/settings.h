#ifndef DOCSIM_SETTINGS_H_
#define DOCSIM_SETTINGS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace docsim {

enum class Preset { kStandard, kSklearn, kBow };
enum class Weighting { kLogTfidf, kTfidf, kCount, kBinary };
enum class Measure { kCosine, kJaccard, kEuclidean, kContainment };

// What a front end needs to know of a measure.
struct MeasureInfo {
  Measure measure;
  std::string_view name;
  // Less is better, and `max_distance` is its limit. Otherwise it is a score from 0 to 1.
  bool is_distance = false;
  bool compares_sets = false;  // of terms, so that the weighting does not matter
  bool is_symmetric = true;    // whether the query and the document may change places

  bool finds_duplicates() const { return is_symmetric && !is_distance; }
};

const MeasureInfo& InfoOf(Measure measure);

// All that there are.
std::vector<Preset> Presets();
std::vector<Weighting> Weightings();
std::vector<Measure> Measures();

// The names are those of the command line: "sklearn", "log-tfidf", "cosine".
std::string_view Name(Preset preset);
std::string_view Name(Weighting weighting);
std::string_view Name(Measure measure);

// InvalidArgument, listing the names, for an unknown one.
absl::StatusOr<Preset> ParsePreset(std::string_view name);
absl::StatusOr<Weighting> ParseWeighting(std::string_view name);
absl::StatusOr<Measure> ParseMeasure(std::string_view name);

Weighting DefaultWeighting(Preset preset);

struct StopWords {
  enum class Kind { kNone = 0, kEnglish = 1, kCustom = 2 };  // stored by number

  Kind kind = Kind::kNone;
  std::vector<std::string> words;  // for kCustom; normalised like the text when they are used

  bool operator==(const StopWords&) const = default;
};

std::string_view Name(StopWords::Kind kind);  // "none", "english" or "custom"

// How text becomes terms. Fixed when an index is created.
struct Settings {
  Preset preset = Preset::kStandard;
  StopWords stop_words = {StopWords::Kind::kEnglish, {}};
  std::string stem;  // a Snowball language, or empty
  int ngrams = 1;

  bool operator==(const Settings&) const = default;
};

// The settings that a caller names. The rest are the preset's, or the existing index's.
struct SettingsRequest {
  std::optional<Preset> preset;
  std::optional<StopWords> stop_words;
  std::optional<std::string> stem;
  std::optional<int> ngrams;
};

// The settings of a new index. Custom stop words come back sorted and distinct.
Settings Resolve(const SettingsRequest& request);

// FailedPrecondition if `request` names a setting that an index with `stored` has otherwise.
absl::Status CheckSettings(const SettingsRequest& request, const Settings& stored);

// The terms of `text` in order, repeats included.
absl::StatusOr<std::vector<std::string>> Tokens(const Settings& settings, std::string_view text);

}  // namespace docsim

#endif  // DOCSIM_SETTINGS_H_
