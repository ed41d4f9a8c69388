#ifndef DOCSIM_SETTINGS_H_
#define DOCSIM_SETTINGS_H_

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace docsim {

enum class Preset { kStandard, kSklearn, kBow, kNames, kTokens };
enum class Weighting { kLogTfidf, kTfidf, kCount, kBinary };
enum class Measure { kCosine, kJaccard, kEuclidean, kContainment };

// What a front end needs to know of a measure.
struct MeasureInfo {
  Measure measure;
  std::string_view name;
  // Less is better, and `max_distance` is its limit. Otherwise it is a score from 0 to 1.
  bool is_distance = false;
  bool compares_sets = false;     // of terms, so that the weighting does not matter
  bool is_symmetric = true;       // whether the query and the document may change places
  bool is_inner_product = false;  // of unit vectors, so that a regression can weigh neighbours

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
  // For kCustom, or to add to kEnglish. They are normalised like the text when they are used.
  std::vector<std::string> words;

  bool operator==(const StopWords&) const = default;
};

std::string_view Name(StopWords::Kind kind);  // "none", "english" or "custom"

// How often the terms under each key count. A key is "text", "title", "label", a field, or a dotted
// path into one.
using KeyCounts = std::map<std::string, int>;
inline constexpr int kMaxKeyCount = 1000;

// The editions of the rules of Preset::kStandard. An index keeps its own until it is reindexed.
enum class Edition { kFirst = 1, kSecond = 2 };  // stored by number

// How a document becomes terms. Chosen when an index is created, and changed by Reindex.
struct Settings {
  Preset preset = Preset::kStandard;
  StopWords stop_words = {StopWords::Kind::kEnglish, {}};
  std::string stem;  // a Snowball language, or empty
  int ngrams = 1;    // terms are runs of `min_ngrams` to this many words
  int min_ngrams = 1;
  int chars = 0;  // if above 0, terms are runs of `min_chars` to this many characters of a word
  int min_chars = 0;
  bool strip_accents = false;
  KeyCounts weights;  // only those that differ from the preset's
  KeyCounts tags;     // each item of these is one term
  Edition edition = Edition::kSecond;

  bool operator==(const Settings&) const = default;
};

// The settings that a caller names. The rest are the preset's, or the existing index's.
struct SettingsRequest {
  std::optional<Preset> preset;
  std::optional<StopWords> stop_words;
  std::optional<std::string> stem;  // "none" or empty for none
  std::optional<int> ngrams;
  int min_ngrams = 1;  // if `ngrams` is named
  std::optional<int> chars;
  std::optional<int> min_chars;  // by default the same
  std::optional<bool> strip_accents;
  KeyCounts weights;  // 0 leaves a key out
  KeyCounts tags;
};

// The settings of a new index. Custom stop words come back sorted and distinct.
Settings Resolve(const SettingsRequest& request);

// `stored` with what the request names. What was the default of its preset becomes the new
// preset's.
Settings Resolve(const SettingsRequest& request, const Settings& stored);

// FailedPrecondition if `request` names a setting that an index with `stored` has otherwise.
absl::Status CheckSettings(const SettingsRequest& request, const Settings& stored);

// Every key whose words count, with the preset's too.
KeyCounts WeightsOf(const Settings& settings);

// Sorted.
std::vector<std::string> StopWordsOf(const Settings& settings);

// The terms of `text` in order, repeats included.
absl::StatusOr<std::vector<std::string>> Tokens(const Settings& settings, std::string_view text);

}  // namespace docsim

#endif  // DOCSIM_SETTINGS_H_
