#ifndef DOCSIM_INDEX_TEXT_RUN_TOGETHER_H_
#define DOCSIM_INDEX_TEXT_RUN_TOGETHER_H_

#include <string_view>

#include "absl/functional/function_ref.h"

namespace docsim {

// Visits the words that a missing space has joined into `token`: "ended.rain" is two. Initials such
// as "u.s", numbers, and names such as "example.org" stay whole. `token` must be folded.
void ForEachRunTogether(std::string_view token, absl::FunctionRef<void(std::string_view)> visit);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_RUN_TOGETHER_H_
