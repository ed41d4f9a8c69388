#ifndef DOCSIM_INDEX_INPUT_HTML_ROLES_H_
#define DOCSIM_INDEX_INPUT_HTML_ROLES_H_

#include "index/input/html_tags.h"

namespace docsim {

// What an element is to a reader who wants a page's content. The values are letters in simplified
// markup.
enum class HtmlRole : char {
  kNone = 'n',
  kHidden = 'h',
  kFrame = 'f',  // a menu, footer, sidebar or control
  kHeader = 'b',
  kMain = 'm',
  kArticle = 'a',
  kLinkStart = 's',  // empty elements that stand for the tags of a link
  kLinkEnd = 'e',
};

// Of a start tag.
HtmlRole RoleOf(const HtmlTag& tag);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_HTML_ROLES_H_
