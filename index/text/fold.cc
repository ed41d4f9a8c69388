#include "index/text/fold.h"

#include <unicode/normalizer2.h>

#include <cstring>
#include <new>
#include <span>

#include "base/utf8.h"
#include "index/text/normalize.h"

namespace docsim {
namespace {

// Replaces each `pattern` after `from` by one byte. `pattern[rare]` is the byte to search for.
void Shrink(std::string_view pattern, size_t rare, char replacement, size_t from,
            std::string& text) {
  size_t read = from;
  size_t write = from;
  for (size_t at = from + rare; (at = text.find(pattern[rare], at)) != std::string::npos; ++at) {
    const size_t start = at - rare;
    if (start < read || text.compare(start, pattern.size(), pattern) != 0) continue;
    std::memmove(&text[write], &text[read], start - read);
    write += start - read;
    text[write++] = replacement;
    read = start + pattern.size();
  }
  text.erase(write, read - write);
}

}  // namespace

void AppendFolded(std::string_view text, std::string& out) {
  const size_t from = out.size();
  if (IsAscii(text)) {
    out += text;
    for (char& c : std::span(out).subspan(from)) c += c >= 'A' && c <= 'Z' ? 'a' - 'A' : 0;
    return;
  }
  UErrorCode error = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCCasefoldInstance(error);
  if (normalizer == nullptr) throw std::bad_alloc();  // its data is linked in
  AppendNormalized(*normalizer, text, out);
  Shrink("’", 0, '\'', from, out);
  Shrink("i\u0307", 1, 'i', from, out);
}

std::string FoldCase(std::string_view text) {
  std::string folded;
  AppendFolded(text, folded);
  return folded;
}

}  // namespace docsim
