#ifndef DOCSIM_INDEX_INPUT_HTML_REFERENCES_H_
#define DOCSIM_INDEX_INPUT_HTML_REFERENCES_H_

#include <string>
#include <string_view>

namespace docsim {

// Removes a character reference of HTML5 ("&eacute;", "&nbsp", "&#233;") from the start of `text`,
// and returns its one or two characters. An ampersand that begins none stands for itself.
// Requires that `text` starts with "&".
std::u32string ConsumeCharacterReference(std::string_view& text);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_HTML_REFERENCES_H_
