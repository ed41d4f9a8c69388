#ifndef DOCSIM_INDEX_TEXT_WORD_RULES_H_
#define DOCSIM_INDEX_TEXT_WORD_RULES_H_

#include "docsim/settings.h"

#include <utility>

namespace docsim {

// How text is cut into words.
enum class WordRules {
  kUnicode,   // Unicode's word boundaries
  kStandard,  // the same, but "C++" is one, and the analyzer mends each word
  kSklearn,
  kBow,
  kTokens,  // at white space
};

inline WordRules WordRulesOf(const Settings& settings) {
  switch (settings.preset) {
    case Preset::kStandard:
    case Preset::kNames:
      return settings.edition == Edition::kFirst ? WordRules::kUnicode : WordRules::kStandard;
    case Preset::kSklearn:
      return WordRules::kSklearn;
    case Preset::kBow:
      return WordRules::kBow;
    case Preset::kTokens:
      return WordRules::kTokens;
  }
  std::unreachable();
}

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_WORD_RULES_H_
