#include "index/text/accents.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include "base/utf8.h"
#include "index/text/normalize.h"

namespace docsim {
namespace {

using Respelling = std::pair<UChar32, std::string_view>;

// Those that Unicode does not decompose. Each table is sorted.
constexpr Respelling kAccentedLetters[] = {
    {U'Æ', "AE"}, {U'Ð', "D"},  {U'Ø', "O"}, {U'Þ', "TH"}, {U'æ', "ae"}, {U'ð', "d"},
    {U'ø', "o"},  {U'þ', "th"}, {U'Đ', "D"}, {U'đ', "d"},  {U'Ħ', "H"},  {U'ħ', "h"},
    {U'ı', "i"},  {U'Ł', "L"},  {U'ł', "l"}, {U'Œ', "OE"}, {U'œ', "oe"}};

// clang-format off
constexpr Respelling kSwappedLetters[] = {
    {U'œ', "oe"},
    {U'ș', "ş"}, {U'ț', "ţ"},                          // Romanian
    {0x02bb, "'"}, {0x02bc, "'"},                      // apostrophes as letters
    {U'ѐ', "е"}, {U'ё', "е"}, {U'ѝ', "и"},
    {0x055b, ""}, {0x055c, ""}, {0x055e, ""},          // Armenian's marks of intonation
    {0x05f0, "\u05d5\u05d5"}, {0x05f1, "\u05d5\u05d9"}, {0x05f2, "\u05d9\u05d9"},  // Yiddish
    {0x05f3, "'"}, {0x05f4, "\""},                     // Hebrew's geresh and gershayim
    {0x0622, "\u0627"}, {0x0623, "\u0627"}, {0x0625, "\u0627"},  // alef with a madda or a hamza
    {0x0640, ""},                                      // tatweel, which only stretches a word
    {0x0649, "\u064a"},                                // alef maksura, as yeh
    {0x066b, "."},
    {0x0671, "\u0627"},                                // alef wasla
    {0x06a9, "\u0643"}, {0x06c0, "\u0647"}, {0x06cc, "\u064a"},  // Persian's kaf, heh and yeh
    {0x0901, "\u0902"}, {0x093c, ""},                  // Devanagari's candrabindu and nukta
    {0x09ce, "\u09a4\u09cd"},                          // Bengali's khanda ta
    {0x0a3c, ""}, {0x0abc, ""},                        // the nukta of Gurmukhi and Gujarati
    {0x0d7a, "\u0d23\u0d4d"}, {0x0d7b, "\u0d28\u0d4d"}, {0x0d7c, "\u0d30\u0d4d"},  // Malayalam's
    {0x0d7d, "\u0d32\u0d4d"}, {0x0d7e, "\u0d33\u0d4d"}, {0x0d7f, "\u0d15\u0d4d"},  // chillus
    {U'‘', "'"}};

// Turkish "ı", whose capital folds to "i"; and teh marbuta, as heh.
constexpr Respelling kLettersOfEndings[] = {{U'ı', "i"}, {0x0629, "\u0647"}};

// Vietnamese puts the tone of these endings on either vowel.
constexpr std::pair<std::string_view, std::string_view> kMovedTones[] = {
    {"oà", "òa"}, {"oá", "óa"}, {"oả", "ỏa"}, {"oã", "õa"}, {"oạ", "ọa"},
    {"oè", "òe"}, {"oé", "óe"}, {"oẻ", "ỏe"}, {"oẽ", "õe"}, {"oẹ", "ọe"},
    {"uỳ", "ùy"}, {"uý", "úy"}, {"uỷ", "ủy"}, {"uỹ", "ũy"}, {"uỵ", "ụy"}};
// clang-format on
constexpr size_t kLongestOnset = 3;  // in bytes, of a Vietnamese syllable

static_assert(std::ranges::is_sorted(kAccentedLetters) && std::ranges::is_sorted(kSwappedLetters));

void AppendRespelled(UChar32 code, std::span<const Respelling> table, std::string& out) {
  const auto found = std::ranges::lower_bound(table, code, {}, &Respelling::first);
  if (found != table.end() && found->first == code) {
    out += found->second;
  } else {
    AppendCodePoint(code, out);
  }
}

std::string Normalized(const icu::Normalizer2* (*instance)(UErrorCode&), std::string_view text) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = instance(error);
  if (normalizer == nullptr) throw std::bad_alloc();  // its data is linked in
  std::string out;
  AppendNormalized(*normalizer, text, out);
  return out;
}

bool IsAccent(UChar32 code) { return code >= 0x300 && code <= 0x36f; }
bool IsGreek(UChar32 code) {
  return (code >= 0x370 && code <= 0x3ff) || (code >= 0x1f00 && code <= 0x1fff);
}
bool IsCyrillic(UChar32 code) { return code >= 0x400 && code <= 0x52f; }

// The vowel points and signs of Hebrew, Arabic and Syriac.
bool IsPointing(UChar32 code) {
  return ((code >= 0x591 && code <= 0x74a) || (code >= 0x8d3 && code <= 0x8ff)) &&
         u_charType(code) == U_NON_SPACING_MARK;
}

}  // namespace

void StripAccents(std::string& text) {
  if (IsAscii(text)) return;
  const std::string apart = Normalized(icu::Normalizer2::getNFDInstance, text);
  std::string plain;
  for (size_t at = 0; at < apart.size();) {
    if (const UChar32 code = NextCodePoint(apart, at); !IsAccent(code))
      AppendRespelled(code, kAccentedLetters, plain);
  }
  text = Normalized(icu::Normalizer2::getNFCInstance, plain);
}

void StripAccentsAsSklearn(std::string& text, size_t from) {
  if (IsAscii(std::string_view(text).substr(from))) return;
  const std::string apart =
      Normalized(icu::Normalizer2::getNFKDInstance, std::string_view(text).substr(from));
  text.resize(from);
  for (size_t at = 0; at < apart.size();) {
    if (const UChar32 code = NextCodePoint(apart, at); code >= 0 && u_getCombiningClass(code) == 0)
      AppendCodePoint(code, text);
  }
}

void UnifyOptionalForms(std::string& word, bool is_for_stemmer) {
  if (IsAscii(word)) return;
  std::string unified;
  UChar32 letter = 0;  // the last that was no accent
  for (size_t at = 0; at < word.size();) {
    const size_t start = at;
    const UChar32 code = NextCodePoint(word, at);
    // On a Cyrillic letter, an accent that does not compose marks the stress.
    if (IsPointing(code) || (IsAccent(code) && (IsGreek(letter) || IsCyrillic(letter)))) continue;
    letter = IsAccent(code) ? letter : code;
    if (IsGreek(code)) {
      std::string bare = word.substr(start, at - start);
      StripAccents(bare);
      unified += bare;
    } else if (u_isdigit(code)) {
      unified += static_cast<char>('0' + u_charDigitValue(code));
    } else if (!is_for_stemmer &&
               std::ranges::contains(kLettersOfEndings, code, &Respelling::first)) {
      AppendRespelled(code, kLettersOfEndings, unified);
    } else {
      AppendRespelled(code, kSwappedLetters, unified);
    }
  }
  for (const auto& [moved, usual] : kMovedTones) {
    if (!unified.ends_with(moved)) continue;
    const size_t start = unified.size() - moved.size();
    if (start <= kLongestOnset) unified.replace(start, moved.size(), usual);
  }
  word = std::move(unified);
}

}  // namespace docsim
