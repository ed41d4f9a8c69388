#include "index/text/normalize.h"

#include <unicode/bytestream.h>
#include <unicode/unistr.h>

#include <map>
#include <new>

#include "base/utf8.h"

namespace docsim {
namespace {

// ICU normalises each segment on its own: a character, and the marks and ignorable characters that
// follow it. Up to this size, its quadratic cost is no more than that of sorting beforehand.
constexpr size_t kShortSegmentBytes = 128;

// The first start of a segment at or after `at`, or the end of the text.
size_t NextSegment(const icu::Normalizer2& normalizer, std::string_view text, size_t at) {
  for (size_t next = at; at < text.size(); at = next) {
    const UChar32 code = NextCodePoint(text, next);
    if (code >= 0 && normalizer.hasBoundaryBefore(code)) break;
  }
  return at;
}

// `text` decomposed, with each run of marks in canonical order, by a stable bucket sort.
std::string Decomposed(const icu::Normalizer2& normalizer, std::string_view text) {
  std::string decomposed;
  std::map<uint8_t, std::string> marks_by_class;
  const auto end_run = [&] {
    for (const auto& [combining_class, marks] : marks_by_class) decomposed += marks;
    marks_by_class.clear();
  };
  icu::UnicodeString parts;
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    const UChar32 code = NextCodePoint(text, at);
    if (code < 0) {
      end_run();
      decomposed += text.substr(start, at - start);
      continue;
    }
    if (!normalizer.getDecomposition(code, parts)) parts = code;
    for (int32_t i = 0; i < parts.length(); i = parts.moveIndex32(i, 1)) {
      const UChar32 part = parts.char32At(i);
      const uint8_t combining_class = normalizer.getCombiningClass(part);
      if (combining_class == 0) end_run();
      AppendCodePoint(part, combining_class == 0 ? decomposed : marks_by_class[combining_class]);
    }
  }
  end_run();
  return decomposed;
}

void AppendByIcu(const icu::Normalizer2& normalizer, std::string_view text, std::string& out) {
  UErrorCode error = U_ZERO_ERROR;
  icu::StringByteSink<std::string> sink(&out);
  normalizer.normalizeUTF8(0, text, sink, nullptr, error);
  if (U_FAILURE(error)) throw std::bad_alloc();
}

}  // namespace

void AppendNormalized(const icu::Normalizer2& normalizer, std::string_view text, std::string& out) {
  // Hops from one segment's start to a later one. Only a long segment can double a hop's length.
  size_t done = 0;
  for (size_t start = 0, end = 0; start + kShortSegmentBytes < text.size(); start = end) {
    end = NextSegment(normalizer, text, start + kShortSegmentBytes);
    if (end - start <= 2 * kShortSegmentBytes) continue;
    AppendByIcu(normalizer, text.substr(done, start - done), out);
    AppendByIcu(normalizer, Decomposed(normalizer, text.substr(start, end - start)), out);
    done = end;
  }
  AppendByIcu(normalizer, text.substr(done), out);
}

}  // namespace docsim
