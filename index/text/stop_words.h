#ifndef DOCSIM_INDEX_TEXT_STOP_WORDS_H_
#define DOCSIM_INDEX_TEXT_STOP_WORDS_H_

#include <string>

#include "docsim/settings.h"

namespace docsim {

// What "english" means under these settings, separated by spaces.
std::string EnglishStopWords(const Settings& settings);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_STOP_WORDS_H_
