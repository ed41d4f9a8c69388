#ifndef DOCSIM_INDEX_TEXT_ASCII_SCAN_H_
#define DOCSIM_INDEX_TEXT_ASCII_SCAN_H_

#include <cstddef>

#include "index/text/word_list.h"
#include "index/text/word_rules.h"

namespace docsim {

inline constexpr size_t kScanPadding = 192;

// Lower-cases `words.bytes` in place from `from`, which must not be inside a word, and adds its
// words, 64 bytes at a time. The text ends at `size` and is followed by kScanPadding spaces.
//
// Returns `size`, or the position of the first byte that needs the general rules. In that case the
// words that start after the last white space before that byte are not to be trusted.
using AsciiScan = size_t (*)(size_t from, size_t size, WordList& words);

// Null for rules that have no scan.
AsciiScan ChooseAsciiScan(WordRules rules);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_ASCII_SCAN_H_
