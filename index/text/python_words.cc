#include "index/text/python_words.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/uchar.h>

#include "absl/strings/ascii.h"
#include "base/utf8.h"
#include "index/text/accents.h"

namespace docsim {
namespace {

// The root locale's full mapping is str.lower, with its final sigma and its two-character "İ".
void AppendLower(std::string_view text, std::string& out) {
  icu::StringByteSink<std::string> sink(&out);
  UErrorCode error = U_ZERO_ERROR;
  icu::CaseMap::utf8ToLower("", 0, text, sink, nullptr, error);
}

bool IsWordCharacter(UChar32 code) {
  if (code < 0x80) return code == '_' || (code > 0 && absl::ascii_isalnum(code));
  return (U_GET_GC_MASK(code) & (U_GC_L_MASK | U_GC_N_MASK)) != 0;
}

bool IsSpace(UChar32 code) {
  if (code < 0x80) return (code >= '\t' && code <= '\r') || (code >= 0x1c && code <= ' ');
  return u_isUWhiteSpace(code);
}

}  // namespace

void AppendPrepared(std::string_view text, bool strip_accents, std::string& out) {
  const size_t start = out.size();
  AppendLower(text, out);
  if (strip_accents) StripAccentsAsSklearn(out, start);
}

void AddPieces(std::string_view text, WordList& words) {
  size_t start = words.bytes.size();
  words.bytes.append(text).push_back(' ');
  const std::string_view all = words.bytes;
  for (size_t at = start; at < all.size();) {
    while (all[at] > ' ' && U8_IS_SINGLE(all[at])) ++at;
    const size_t end = at;
    if (!IsSpace(NextCodePoint(all, at))) continue;
    if (end > start) words.Add(start, end);
    start = at;
  }
}

void AddSklearnWords(std::string_view text, bool strip_accents, WordList& words) {
  size_t start = words.bytes.size();
  AppendPrepared(text, strip_accents, words.bytes);
  words.bytes += ' ';
  const std::string_view lower = words.bytes;
  size_t characters = 0;
  for (size_t at = start; at < lower.size();) {
    const size_t end = at;
    if (IsWordCharacter(NextCodePoint(lower, at))) {
      ++characters;
      continue;
    }
    if (characters >= 2) words.Add(start, end);
    characters = 0;
    start = at;
  }
}

void AddBowWords(std::string_view text, WordList& words) {
  size_t start = words.bytes.size();
  AppendLower(text, words.bytes);
  words.bytes += ' ';
  size_t kept = start;  // word characters move down over the deleted ones
  bool in_token = false;
  for (size_t at = start; at < words.bytes.size();) {
    size_t from = at;
    const UChar32 code = NextCodePoint(words.bytes, at);
    if (IsWordCharacter(code)) {
      while (from < at) words.bytes[kept++] = words.bytes[from++];
    } else if (IsSpace(code)) {
      if (in_token) words.Add(start, kept);
      in_token = false;
      start = kept = at;
      continue;
    }
    in_token = true;
  }
}

}  // namespace docsim
