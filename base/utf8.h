#ifndef DOCSIM_BASE_UTF8_H_
#define DOCSIM_BASE_UTF8_H_

#include <unicode/utf8.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace docsim {

bool IsUtf8(std::string_view text);

inline bool IsAscii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
}

// The code point at `at`, which moves past it. Negative for bytes that are not UTF-8.
inline UChar32 NextCodePoint(std::string_view text, size_t& at) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  UChar32 code = 0;
  U8_NEXT(bytes, at, text.size(), code);
  return code;
}

// `code` must be a Unicode scalar value.
inline void AppendCodePoint(UChar32 code, std::string& out) {
  char bytes[U8_MAX_LENGTH];
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, code);
  out.append(bytes, size);
}

// At most `size` bytes of `text`, cut between characters.
inline std::string_view Utf8Prefix(std::string_view text, size_t size) {
  if (size >= text.size()) return text;
  while (size > 0 && U8_IS_TRAIL(text[size])) --size;
  return text.substr(0, size);
}

}  // namespace docsim

#endif  // DOCSIM_BASE_UTF8_H_
