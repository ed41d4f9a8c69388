#ifndef DOCSIM_INDEX_INPUT_HTML_H_
#define DOCSIM_INDEX_INPUT_HTML_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace docsim {

struct Prose {
  std::optional<std::string> title;
  std::string text;  // with a line for each block
};

enum class HtmlExtent {
  kAll,          // that a reader sees
  kMainContent,  // without menus, headers, footers and sidebars
};

// The title is the page's own, or else its first <h1>. `html` must be UTF-8, whatever it declares.
// The text is never cut short: InvalidArgument for a page that is over a limit (docs/input.md), and
// std::bad_alloc if memory runs out.
absl::StatusOr<Prose> ProseOfHtml(std::string_view html, HtmlExtent extent);

// The text of a value that holds HTML: all of a fragment, or the main content of a whole page.
absl::StatusOr<std::string> TextOfHtmlValue(std::string_view html);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_HTML_H_
