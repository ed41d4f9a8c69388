#ifndef DOCSIM_INDEX_TEXT_PYTHON_WORDS_H_
#define DOCSIM_INDEX_TEXT_PYTHON_WORDS_H_

#include <string>
#include <string_view>

#include "index/text/word_list.h"

namespace docsim {

// Adds re.findall(r"\b\w\w+\b", text.lower()).
void AddSklearnWords(std::string_view text, bool strip_accents, WordList& words);

// Adds text.split().
void AddPieces(std::string_view text, WordList& words);

// Appends the text as scikit-learn prepares it: text.lower(), perhaps without accents.
void AppendPrepared(std::string_view text, bool strip_accents, std::string& out);

// Adds re.sub(r"\W", "", token.lower()) for each token of text.split().
void AddBowWords(std::string_view text, WordList& words);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_PYTHON_WORDS_H_
