#include "index/text/splitter.h"

#include <cstring>

#include "index/text/python_words.h"

namespace docsim {
namespace {

bool IsAsciiSpace(char c) { return (c >= '\t' && c <= '\r') || (c >= 0x1c && c <= ' '); }

// Whether the 16 bytes at `at` exist and hold a byte outside ASCII.
bool NonAsciiAhead(std::string_view text, size_t at) {
  uint64_t halves[2];
  if (at + sizeof halves > text.size()) return false;
  std::memcpy(halves, &text[at], sizeof halves);
  return ((halves[0] | halves[1]) & 0x8080808080808080) != 0;
}

// The first white space after `at` from which a scan is worth starting.
size_t EndOfHardStretch(std::string_view text, size_t at) {
  do {
    while (NonAsciiAhead(text, at)) at += 16;
    while (at < text.size() && !IsAsciiSpace(text[at])) ++at;
  } while (NonAsciiAhead(text, at));
  return at;
}

}  // namespace

Words Splitter::Split(std::string_view text) {
  if (scan_ == nullptr) return SplitWithoutScan(text);
  words_.Resize(0);
  words_.bytes.reserve(text.size() + kScanPadding + kWordPadding);
  words_.bytes.assign(text).append(kScanPadding, ' ');
  for (size_t from = 0; from < text.size();) {
    const size_t hard = scan_(from, text.size(), words_);
    if (hard == text.size()) break;
    size_t start = hard;
    while (start > from && !IsAsciiSpace(text[start - 1])) --start;
    // Words of earlier hard stretches lie past the text, so the search must stop at them.
    size_t kept = words_.size();
    while (kept > 0 && words_.starts()[kept - 1] >= start &&
           words_.starts()[kept - 1] < text.size()) {
      --kept;
    }
    words_.Resize(kept);
    from = EndOfHardStretch(text, hard);
    AddByGeneralRules(text.substr(start, from - start));
  }
  return words_.Finish();
}

Words Splitter::SplitWithoutScan(std::string_view text) {
  words_.Clear();
  AddByGeneralRules(text);
  return words_.Finish();
}

void Splitter::AddByGeneralRules(std::string_view text) {
  switch (rules_) {
    case WordRules::kUnicode:
    case WordRules::kStandard:
      return standard_.Add(text, words_);
    case WordRules::kSklearn:
      return AddSklearnWords(text, strip_accents_, words_);
    case WordRules::kBow:
      return AddBowWords(text, words_);
    case WordRules::kTokens:
      return AddPieces(text, words_);
  }
}

}  // namespace docsim
