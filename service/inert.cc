#include "service/inert.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "absl/strings/str_format.h"

namespace docsim::service {
namespace {

bool OverridesDirection(UChar32 character) {
  return (character >= 0x202a && character <= 0x202e) ||
         (character >= 0x2066 && character <= 0x2069);
}

}  // namespace

int32_t NextCharacter(std::string_view text, size_t& at) {
  UChar32 character = 0;
  U8_NEXT(text.data(), at, text.size(), character);
  return character;
}

std::string Inert(std::string_view text) {
  std::string inert;
  inert.reserve(text.size());
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    const UChar32 character = NextCharacter(text, at);
    const std::string_view bytes = text.substr(start, at - start);
    if ((character >= '\t' && character <= '\r') || character == 0x2028 || character == 0x2029) {
      inert += ' ';
    } else if (character < 0 || u_isISOControl(character)) {
      for (const unsigned char byte : bytes) absl::StrAppendFormat(&inert, "\\x%02x", byte);
    } else if (OverridesDirection(character)) {
      absl::StrAppendFormat(&inert, "\\u%04x", character);
    } else {
      inert += bytes;
    }
  }
  return inert;
}

}  // namespace docsim::service
