#ifndef DOCSIM_INDEX_TEXT_STOP_WORDS_H_
#define DOCSIM_INDEX_TEXT_STOP_WORDS_H_

#include <string_view>

#include "docsim/settings.h"

namespace docsim {

// What "english" means under `preset`, separated by spaces.
std::string_view EnglishStopWords(Preset preset);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_STOP_WORDS_H_
