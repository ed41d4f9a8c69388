#ifndef DOCSIM_INDEX_INPUT_MARKDOWN_H_
#define DOCSIM_INDEX_INPUT_MARKDOWN_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "index/input/html.h"

namespace docsim {

// The prose and code of Markdown, with a line for each block, and its first heading as the
// title. Markup and link targets are left out. InvalidArgument if it
// is over a limit.
absl::StatusOr<Prose> ProseOfMarkdown(std::string_view markdown);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_MARKDOWN_H_
