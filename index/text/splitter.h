#ifndef DOCSIM_INDEX_TEXT_SPLITTER_H_
#define DOCSIM_INDEX_TEXT_SPLITTER_H_

#include <string_view>

#include "docsim/settings.h"
#include "index/text/analyzer.h"
#include "index/text/ascii_scan.h"
#include "index/text/standard_words.h"
#include "index/text/word_list.h"

namespace docsim {

// Text -> a preset's words. A result lasts until the next call.
class Splitter {
 public:
  explicit Splitter(Preset preset) : preset_(preset), scan_(ChooseAsciiScan(preset)) {}

  // No rule of any preset looks across ASCII white space. So plain stretches go through the SIMD
  // scan, and only the pieces between spaces that it cannot judge go through the general rules.
  Words Split(std::string_view text);

  // The same words, by the general rules alone.
  Words SplitWithoutScan(std::string_view text);

 private:
  void AddByGeneralRules(std::string_view text);
  Words Finish();

  Preset preset_;
  AsciiScan scan_;
  StandardWords standard_;
  WordList words_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_SPLITTER_H_
