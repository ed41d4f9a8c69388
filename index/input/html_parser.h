#ifndef DOCSIM_INDEX_INPUT_HTML_PARSER_H_
#define DOCSIM_INDEX_INPUT_HTML_PARSER_H_

#include <string_view>

#include "absl/status/status.h"
#include "index/input/html_roles.h"

namespace docsim {

// Receives a page's elements and text in order. Names are in lower case, and each element that
// starts also ends, whatever tags the page left out. A method may throw only std::bad_alloc.
class HtmlVisitor {
 public:
  virtual ~HtmlVisitor() = default;
  virtual void Start(std::string_view name, HtmlRole role) = 0;
  virtual void End(std::string_view name) = 0;
  // A piece of text whose only white space is " ". It may end inside a character.
  virtual void Text(std::string_view text) = 0;
};

// Visits the whole of a UTF-8 page, but for comments, scripts, styles, templates and fallback
// content, in linear time and memory. InvalidArgument if the page is over a limit; throws
// std::bad_alloc. After either, what was visited is incomplete. Calls may run at once.
absl::Status ParseHtml(std::string_view html, HtmlVisitor& visitor);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_HTML_PARSER_H_
