#include "index/text/standard_words.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utext.h>

#include <new>
#include <string>

#include "absl/strings/str_replace.h"
#include "base/utf8.h"
#include "index/text/affixes.h"
#include "index/text/fold.h"

namespace docsim {
namespace {

// Separators that folding would hide: it deletes the zero-width space and spells "™" as letters.
void AppendFoldedKeepingSeparators(std::string_view text, std::string& out) {
  size_t start = 0;
  for (size_t at = 0; (at = text.find('\xe2', at)) != std::string_view::npos; ++at) {
    const std::string_view character = text.substr(at, 3);
    if (character != "\u200b" && character != "™" && character != "℠") continue;
    AppendFolded(text.substr(start, at - start), out);
    out += ' ';
    start = at + character.size();
  }
  AppendFolded(text.substr(start), out);
}

// A quotation mark between Hebrew letters, as keyboards type the sign of an abbreviation.
bool IsGershayim(std::string_view text, size_t at) {
  return text[at] == '"' && at >= 2 && text[at - 2] == '\xd7' && text[at + 1] == '\xd7';
}

}  // namespace

StandardWords::Kind StandardWords::LookUp(UChar32 code) {
  if (code < 0 || code == ':') return Kind::kOther;  // as in ICU, a colon joins nothing
  if (u_getIntPropertyValue(code, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT) {
    return Kind::kDictionary;
  }
  UErrorCode error = U_ZERO_ERROR;
  const UScriptCode script = uscript_getScript(code, &error);
  const bool cjk = script == USCRIPT_HAN || script == USCRIPT_HANGUL || script == USCRIPT_HIRAGANA;
  switch (u_getIntPropertyValue(code, UCHAR_WORD_BREAK)) {
    case U_WB_ALETTER:
    case U_WB_HEBREW_LETTER:
      return cjk ? Kind::kCjk : Kind::kLetter;
    case U_WB_NUMERIC:
      return Kind::kDigit;
    case U_WB_EXTENDNUMLET:
      return Kind::kConnector;
    case U_WB_EXTEND:
    case U_WB_FORMAT:
      return Kind::kMark;
    case U_WB_MIDLETTER:
      return Kind::kJoinsLetters;
    case U_WB_MIDNUM:
      return Kind::kJoinsDigits;
    case U_WB_MIDNUMLET:
    case U_WB_SINGLE_QUOTE:
      return Kind::kJoinsBoth;
    default:  // the letters that are left are kana and ideographs
      return u_isUAlphabetic(code) ? Kind::kCjk : Kind::kOther;
  }
}

inline StandardWords::Kind StandardWords::Next(std::string_view text, size_t& at) {
  const UChar32 code = NextCodePoint(text, at);
  if (static_cast<size_t>(code) < known_kinds_.size()) {
    Kind& kind = known_kinds_[code];
    if (kind == Kind::kUnknown) kind = LookUp(code);
    return kind;
  }
  const bool syllable_or_ideograph =
      (code >= 0xac00 && code <= 0xd7a3) || (code >= 0x4e00 && code <= 0x9fff);
  return syllable_or_ideograph ? Kind::kCjk : LookUp(code);
}

size_t StandardWords::SkipMarks(std::string_view text, size_t at) {
  for (size_t next = at; Next(text, next) == Kind::kMark;) at = next;
  return at;
}

void StandardWords::Add(std::string_view text, WordList& words) {
  size_t at = words.bytes.size();
  std::string retyped;
  if (!is_plain_unicode_ && text.contains("´")) {
    text = retyped =
        absl::StrReplaceAll({text.data(), text.size()}, {{"´", "'"}});  // folding makes it a space
  }
  AppendFoldedKeepingSeparators(text, words.bytes);
  words.bytes += ' ';  // ends every run, so no loop below checks for the end
  while (at < words.bytes.size()) {
    const size_t start = at;
    const Kind kind = Next(words.bytes, at);
    if (kind == Kind::kCjk) {
      at = AddCharactersAndPairs(start, words);
    } else if (kind == Kind::kLetter || kind == Kind::kDigit || kind == Kind::kConnector) {
      at = AddWord(start, words);
    } else if (kind == Kind::kDictionary) {
      at = AddDictionaryWords(start, words);
    }
  }
}

bool StandardWords::IsLetter(std::string_view text, size_t at) {
  return Next(text, at) == Kind::kLetter;
}

// Past the signs of "C++" or "C#". Those of "a++b" and "page#top" are no part of a name.
size_t StandardWords::SkipSigns(std::string_view text, size_t at, bool is_one_letter) {
  if (text.substr(at, 2) == "++" && text[at + 2] != '+' && !IsLetter(text, at + 2)) return at + 2;
  return is_one_letter && text[at] == '#' && !IsLetter(text, at + 1) ? at + 1 : at;
}

// Past the suffix of "747's", "C++'s" or "Inc.'s", which Unicode's rules make a word.
size_t StandardWords::SkipSuffix(std::string_view text, size_t at) {
  const bool is_after_dot = text[at] == '.';
  const size_t start = at + is_after_dot + 1;
  if (text[start - 1] != '\'') return at;
  size_t end = start;
  for (size_t next = end; Next(text, next) == Kind::kLetter;) end = next;
  const std::string_view suffix = text.substr(start, end - start);
  size_t next = end;
  return Next(text, next) != Kind::kDigit && (is_after_dot ? suffix == "s" : IsSuffix(suffix)) ? end
                                                                                               : at;
}

size_t StandardWords::AddWord(size_t start, WordList& words) {
  const std::string_view text = words.bytes;
  Kind last = Kind::kOther;
  bool only_connectors = true;
  size_t run = 0;  // the characters since the start, or since one that joins
  size_t end = start;
  for (size_t at = start;; end = at) {
    const Kind kind = Next(text, at);
    if (kind == Kind::kLetter || kind == Kind::kDigit || kind == Kind::kConnector) {
      only_connectors &= kind == Kind::kConnector;
      last = kind;
      ++run;
    } else if (kind != Kind::kMark) {
      const Kind joins_last = last == Kind::kLetter ? Kind::kJoinsLetters : Kind::kJoinsDigits;
      const bool joins = kind == joins_last || kind == Kind::kJoinsBoth ||
                         (!is_plain_unicode_ && IsGershayim(text, end));
      if (last == Kind::kConnector || !joins) break;
      at = SkipMarks(text, at);
      if (Next(text, at) != last) break;
      run = 1;
    }
  }
  if (!is_plain_unicode_ && last == Kind::kLetter) end = SkipSigns(text, end, run == 1);
  if (only_connectors) return end;
  words.Add(start, end);
  return is_plain_unicode_ ? end : SkipSuffix(text, end);
}

size_t StandardWords::AddCharactersAndPairs(size_t start, WordList& words) {
  const std::string_view text = words.bytes;
  size_t previous = start;
  size_t at = start;
  for (Kind kind = Next(text, at); kind == Kind::kCjk;) {
    size_t end = at;
    while ((kind = Next(text, at)) == Kind::kMark) end = at;
    if (previous != start) words.Add(previous, end);
    words.Add(start, end);
    previous = start;
    start = end;
  }
  return start;
}

size_t StandardWords::AddDictionaryWords(size_t start, WordList& words) {
  size_t end = start;
  for (size_t at = start; Next(words.bytes, at) == Kind::kDictionary;) end = at;

  UErrorCode error = U_ZERO_ERROR;
  if (dictionary_.isNull()) dictionary_.adoptInstead(ubrk_open(UBRK_WORD, "", nullptr, 0, &error));
  const icu::LocalUTextPointer run(
      utext_openUTF8(nullptr, &words.bytes[start], static_cast<int64_t>(end - start), &error));
  UBreakIterator* breaks = dictionary_.getAlias();
  ubrk_setUText(breaks, run.getAlias(), &error);
  if (U_FAILURE(error)) throw std::bad_alloc();  // the data is linked in, so memory has run out
  for (int32_t from = 0, to = 0; (to = ubrk_next(breaks)) != UBRK_DONE; from = to) {
    words.Add(start + from, start + to);
  }
  return end;
}

}  // namespace docsim
