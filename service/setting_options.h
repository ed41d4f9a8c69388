#ifndef DOCSIM_SERVICE_SETTING_OPTIONS_H_
#define DOCSIM_SERVICE_SETTING_OPTIONS_H_

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "docsim/message.h"
#include "docsim/settings.h"
#include "service/option.h"
#include "service/setters.h"

// The rows of service/options.h that say how a document becomes terms.

namespace docsim::service {

inline constexpr Option kPreset{
    .name = "preset",
    .kind = Kind::kText,
    .placeholder = "NAME",
    .help = "How text becomes terms; standard for a new index",
    .set = [](OptionValue value,
              Options& to) { return PutParsed(value, ParsePreset, to.settings.preset); },
    .choices = NamesOfAll<Presets>};

inline constexpr Option kWeight{
    .name = "weight",
    .kind = Kind::kKeyCounts,
    .placeholder = "KEY=N",
    .help = "Count the words of the text, the title or a field N times; 0 leaves them out",
    .set = [](OptionValue value, Options& to) {
      return Put<KeyCounts>(value, to.settings.weights);
    }};

inline constexpr Option kTags{
    .name = "tags",
    .kind = Kind::kKeyCounts,
    .placeholder = "KEY[=N]",
    .help = "Count each item of this field as one term, N times",
    .set = [](OptionValue value, Options& to) { return Put<KeyCounts>(value, to.settings.tags); }};

inline constexpr Option kStopWords{
    .name = "stop_words",
    .kind = Kind::kStopWords,
    .placeholder = "FILE",
    .help = "Words to leave out; several lists add up (default: by preset)",
    .set = [](OptionValue value,
              Options& to) { return Put<StopWords>(value, to.settings.stop_words); },
    .choices =
        [] {
          return std::vector<std::string_view>{Name(StopWords::Kind::kEnglish),
                                               Name(StopWords::Kind::kNone)};
        }};

inline constexpr Option kStem{.name = "stem",
                              .kind = Kind::kText,
                              .placeholder = "LANGUAGE",
                              .help = "Reduce words to their stems, as in english; or none",
                              .set = [](OptionValue value, Options& to) {
                                return Put<std::string>(value, to.settings.stem);
                              }};

inline constexpr Option kNgrams{.name = "ngrams",
                                .kind = Kind::kRange,
                                .placeholder = "[MIN-]MAX",
                                .help = "Count runs of this many words; 2 is 1-2",
                                .set = [](OptionValue value, Options& to) {
                                  if (const auto* range = std::get_if<Range>(&value)) {
                                    to.settings.min_ngrams = range->least.value_or(1);
                                    to.settings.ngrams = range->most;
                                  }
                                  return absl::OkStatus();
                                }};

inline constexpr Option kChars{
    .name = "chars",
    .kind = Kind::kRange,
    .placeholder = "[MIN-]MAX",
    .help = "Count runs of this many characters in place of words; 3 is 3-3, and 0 none",
    .set =
        [](OptionValue value, Options& to) {
          if (const auto* range = std::get_if<Range>(&value)) {
            to.settings.min_chars = range->least;
            to.settings.chars = range->most;
          }
          return absl::OkStatus();
        },
    .least = 0};

template <bool kStrips>
absl::Status PutAccents(OptionValue value, Options& to) {
  const bool* is_on = std::get_if<bool>(&value);
  if (is_on == nullptr) return absl::OkStatus();
  const bool strips = *is_on == kStrips;
  if (std::exchange(to.settings.strip_accents, strips).value_or(strips) == strips)
    return absl::OkStatus();
  return BadArgument(OptionName{"strip_accents"}, " contradicts ", OptionName{"keep_accents"},
                     ". Give one of them.");
}

inline constexpr Option kStripAccents{
    .name = "strip_accents", .help = "Read José as jose", .set = PutAccents<true>};

inline constexpr Option kKeepAccents{.name = "keep_accents",
                                     .help = "Do not, though the preset or the index does",
                                     .set = PutAccents<false>};

inline constexpr std::array kSettingOptions = {kPreset, kWeight, kTags,         kStopWords,  kStem,
                                               kNgrams, kChars,  kStripAccents, kKeepAccents};

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_SETTING_OPTIONS_H_
