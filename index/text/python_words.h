#ifndef DOCSIM_INDEX_TEXT_PYTHON_WORDS_H_
#define DOCSIM_INDEX_TEXT_PYTHON_WORDS_H_

#include <string_view>

#include "index/text/word_list.h"

namespace docsim {

// Adds re.findall(r"\b\w\w+\b", text.lower()).
void AddSklearnWords(std::string_view text, WordList& words);

// Adds re.sub(r"\W", "", token.lower()) for each token of text.split().
void AddBowWords(std::string_view text, WordList& words);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_PYTHON_WORDS_H_
