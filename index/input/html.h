#ifndef DOCSIM_INDEX_INPUT_HTML_H_
#define DOCSIM_INDEX_INPUT_HTML_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace docsim {

// The text that a reader of the page sees, its title first, with a line for each block.
// `html` must be UTF-8, whatever it declares. The text is never cut short: InvalidArgument for a
// page that is over a limit (docs/input.md), and std::bad_alloc if memory runs out.
absl::StatusOr<std::string> HtmlToText(std::string_view html);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_HTML_H_
