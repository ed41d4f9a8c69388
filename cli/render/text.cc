#include "cli/render/text.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "service/inert.h"

namespace docsim::cli {
namespace {

size_t CharacterWidth(UChar32 character) {
  if (character < 0x300) return 1;
  if ((U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  // Decomposed Hangul: the leading consonant's cells hold the whole syllable.
  const int jamo = u_getIntPropertyValue(character, UCHAR_HANGUL_SYLLABLE_TYPE);
  if (jamo == U_HST_VOWEL_JAMO || jamo == U_HST_TRAILING_JAMO) return 0;
  const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace

std::string_view WholeCharacters(std::string_view text, size_t bytes) {
  while (bytes > 0 && bytes < text.size() && U8_IS_TRAIL(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

std::string Legible(std::string term) {
  if (term.ends_with(' ')) term.replace(term.size() - 1, 1, "␣");
  if (term.starts_with(' ')) term.replace(0, 1, "␣");
  return term;
}

size_t Width(std::string_view text) {
  size_t width = 0;
  for (size_t at = 0; at < text.size();) width += CharacterWidth(service::NextCharacter(text, at));
  return width;
}

std::string Truncate(std::string_view text, size_t columns) {
  size_t width = 0;
  size_t cut = 0;
  for (size_t at = 0; at < text.size();) {
    width += CharacterWidth(service::NextCharacter(text, at));
    if (width > columns) return std::string(text.substr(0, cut)) + "…";
    if (width < columns) cut = at;
  }
  return std::string(text);
}

std::vector<std::string> Wrap(std::string_view text, size_t columns) {
  std::vector<std::string> lines;
  size_t used = 0;
  for (const absl::string_view part :
       absl::StrSplit(absl::string_view(text.data(), text.size()), ' ', absl::SkipEmpty())) {
    const std::string_view word(part.data(), part.size());
    used += 1 + Width(word);
    if (lines.empty() || used > columns) {
      lines.emplace_back(word);
      used = Width(word);
    } else {
      lines.back().append(" ").append(word);
    }
  }
  return lines;
}

std::string Bar(double share, size_t columns) {
  constexpr std::array kEighths = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
  auto left = static_cast<size_t>(std::ceil(std::clamp(share, 0.0, 1.0) * 8 * columns));
  std::string bar;
  for (size_t column = 0; column < columns; ++column) {
    const size_t eighths = std::min<size_t>(left, 8);
    bar += kEighths[eighths];
    left -= eighths;
  }
  return bar;
}

std::string Thousands(uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return absl::StrFormat("%s,%03d", Thousands(number / 1000), number % 1000);
}

std::string Counted(uint64_t number, std::string_view noun) {
  return absl::StrFormat("%s %s%s", Thousands(number), noun, number == 1 ? "" : "s");
}

std::string ByteSize(uint64_t bytes) {
  if (bytes < 1000) return Counted(bytes, "byte");
  constexpr std::array kUnits = {"kB", "MB", "GB", "TB", "PB", "EB"};
  double size = static_cast<double>(bytes) / 1000;
  size_t unit = 0;
  while (size >= 999.95) {
    size /= 1000;
    ++unit;
  }
  return absl::StrFormat("%.1f %s", size, kUnits[unit]);
}

std::string Decimal(double number, int digits) { return absl::StrFormat("%.*f", digits, number); }

}  // namespace docsim::cli
