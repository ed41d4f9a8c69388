#ifndef DOCSIM_INDEX_TEXT_AFFIXES_H_
#define DOCSIM_INDEX_TEXT_AFFIXES_H_

#include <string_view>

namespace docsim {

// A folded word without what an apostrophe hangs on it, or underscores put around it: "l'école" is
// "école", "kenya's" is "kenya" and "_quiet_" is "quiet". Every "isn't" and "won't" is "not". Any
// other apostrophe, as in "o'clock", is a part of its word.
std::string_view WithoutAffixes(std::string_view word);

// Whether an apostrophe hangs such a text on a word, as the "s" of "747's".
bool IsSuffix(std::string_view text);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_AFFIXES_H_
