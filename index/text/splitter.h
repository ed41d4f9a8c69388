#ifndef DOCSIM_INDEX_TEXT_SPLITTER_H_
#define DOCSIM_INDEX_TEXT_SPLITTER_H_

#include <string_view>

#include "index/text/ascii_scan.h"
#include "index/text/standard_words.h"
#include "index/text/word_list.h"
#include "index/text/word_rules.h"

namespace docsim {

// Text -> words. A result lasts until the next call.
class Splitter {
 public:
  // Under kSklearn, accents must go before words are found.
  explicit Splitter(WordRules rules, bool strip_accents = false)
      : rules_(rules),
        strip_accents_(strip_accents),
        scan_(ChooseAsciiScan(rules)),
        standard_(rules) {}

  // No rule looks across ASCII white space. So plain stretches go through the SIMD
  // scan, and only the pieces between spaces that it cannot judge go through the general rules.
  Words Split(std::string_view text);

  // The same words, by the general rules alone.
  Words SplitWithoutScan(std::string_view text);

 private:
  void AddByGeneralRules(std::string_view text);

  WordRules rules_;
  bool strip_accents_;
  AsciiScan scan_;
  StandardWords standard_;
  WordList words_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_SPLITTER_H_
