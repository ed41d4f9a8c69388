#include "index/input/html_references.h"

#include <unicode/utf.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <unordered_map>

#include "absl/strings/ascii.h"

namespace docsim {
namespace {

constexpr std::string_view kNames =
#include "index/input/html_reference_names.inc"
    ;

// Only a few short names may go without their semicolon.
constexpr size_t kLongestBareName = 6;

// The references 128 to 159 mean the characters that those bytes are in Windows-1252.
constexpr std::u32string_view kWindows1252 = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
static_assert(kWindows1252.size() == 32);

using CharactersByName = std::unordered_map<std::string_view, std::u32string>;

CharactersByName ParseNames() {
  CharactersByName characters;
  for (const char* at = kNames.begin(); at != kNames.end(); ++at) {
    const std::string_view name(at, std::find(at, kNames.end(), '='));
    for (at = name.end(); *at != ' ';) {
      uint32_t code = 0;
      at = std::from_chars(at + 1, kNames.end(), code, 16).ptr;
      characters[name] += static_cast<char32_t>(code);
    }
  }
  return characters;
}

std::u32string ConsumeName(std::string_view& text) {
  static const auto& characters = *new CharactersByName(ParseNames());
  const size_t letters = std::ranges::find_if_not(text, absl::ascii_isalnum) - text.begin();
  // The longest name wins: "&notin;" is one character, and "&notit;" is "¬it;".
  for (size_t size = letters + 1; size > 0; size = std::min(size - 1, kLongestBareName)) {
    const auto found = characters.find(text.substr(0, size));
    if (found == characters.end()) continue;
    text.remove_prefix(found->first.size());
    return found->second;
  }
  return U"&";
}

std::u32string ConsumeNumber(std::string_view& text) {
  const bool hexadecimal = text.starts_with("#x") || text.starts_with("#X");
  const std::string_view digits = text.substr(hexadecimal ? 2 : 1);
  uint32_t code = 0;  // stays so if the number overflows
  const char* end = std::from_chars(digits.begin(), digits.end(), code, hexadecimal ? 16 : 10).ptr;
  if (end == digits.begin()) return U"&";
  text = {end, text.end()};
  if (text.starts_with(';')) text.remove_prefix(1);
  if (code == 0 || code > 0x10ffff || U_IS_SURROGATE(code)) return U"\ufffd";
  return {code >= 128 && code < 160 ? kWindows1252[code - 128] : static_cast<char32_t>(code)};
}

}  // namespace

std::u32string ConsumeCharacterReference(std::string_view& text) {
  text.remove_prefix(1);
  return text.starts_with('#') ? ConsumeNumber(text) : ConsumeName(text);
}

}  // namespace docsim
