#ifndef DOCSIM_INDEX_INPUT_MARKDOWN_PARSER_H_
#define DOCSIM_INDEX_INPUT_MARKDOWN_PARSER_H_

#include <cmark-gfm.h>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace docsim {

// Parses CommonMark and lends its tree to `visit`. InvalidArgument, before much work is done, for a
// page over a limit (docs/input.md). Calls may run at once.
absl::Status ParseMarkdown(std::string_view markdown,
                           absl::FunctionRef<absl::Status(cmark_node* root)> visit);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_MARKDOWN_PARSER_H_
