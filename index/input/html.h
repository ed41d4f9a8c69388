#ifndef DOCSIM_INDEX_INPUT_HTML_H_
#define DOCSIM_INDEX_INPUT_HTML_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace docsim {

// The text that a reader of the page sees, its title first, with a line for each block.
// InvalidArgument for a page that is too large or too deeply nested to parse quickly.
absl::StatusOr<std::string> HtmlToText(std::string_view html);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_HTML_H_
