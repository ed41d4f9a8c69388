#ifndef DOCSIM_INDEX_TEXT_STANDARD_WORDS_H_
#define DOCSIM_INDEX_TEXT_STANDARD_WORDS_H_

#include <unicode/ubrk.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "index/text/word_list.h"
#include "index/text/word_rules.h"

namespace docsim {

// The words of the standard preset, in any script: Unicode's word boundaries (UAX #29) over folded
// text; characters and pairs for Chinese, Japanese and Korean; ICU's dictionaries for Thai, Lao,
// Khmer and Burmese.
class StandardWords {
 public:
  // `rules` are kUnicode or kStandard.
  explicit StandardWords(WordRules rules) : is_plain_unicode_(rules == WordRules::kUnicode) {}

  void Add(std::string_view text, WordList& words);

 private:
  enum class Kind : uint8_t {
    kUnknown,
    kOther,
    kLetter,
    kDigit,
    kConnector,
    kMark,
    kJoinsLetters,
    kJoinsDigits,
    kJoinsBoth,
    kCjk,
    kDictionary,
  };

  static Kind LookUp(UChar32 code);
  Kind Next(std::string_view text, size_t& at);
  size_t SkipMarks(std::string_view text, size_t at);
  bool IsLetter(std::string_view text, size_t at);
  size_t SkipSuffix(std::string_view text, size_t at);
  size_t SkipSigns(std::string_view text, size_t at, bool is_one_letter);

  // Each starts at the first character of its kind of run, and returns the run's end.
  size_t AddWord(size_t start, WordList& words);
  size_t AddCharactersAndPairs(size_t start, WordList& words);
  size_t AddDictionaryWords(size_t start, WordList& words);

  bool is_plain_unicode_;
  std::array<Kind, 0x3100> known_kinds_ = {};   // filled as characters are met
  icu::LocalUBreakIteratorPointer dictionary_;  // slow to open, so opened at first use
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_STANDARD_WORDS_H_
