#ifndef DOCSIM_INDEX_INPUT_HTML_SIMPLIFY_H_
#define DOCSIM_INDEX_INPUT_HTML_SIMPLIFY_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace docsim {

// A page in the part of HTML that every libxml2 reads alike. Before 2.14 it knows only HTML 4: it
// loses text after "<!-->", a NUL or "<iframe><div></iframe>", shows parts of scripts, lacks most
// named characters, and takes quadratic time over a tag's attributes.
struct SimpleHtml {
  // Tags with no attribute but an HtmlRole, and UTF-8 text whose only white space is " " and whose
  // only references are "&amp;" and "&lt;". No comments, scripts, styles, templates or fallback
  // content.
  std::string markup;
  size_t text_bytes = 0;  // with a reference as one byte
  size_t end_tags = 0;
};

// Takes linear time. InvalidArgument if the page has too many kinds of tag.
absl::StatusOr<SimpleHtml> SimplifyHtml(std::string_view html);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_HTML_SIMPLIFY_H_
