#ifndef DOCSIM_INDEX_FIELDS_PAIR_FILE_H_
#define DOCSIM_INDEX_FIELDS_PAIR_FILE_H_

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/truth.h"

namespace docsim {

// The pairs of a table or of JSON, as docs/commands.md describes them under `eval`. With
// `has_one_side`, queries and hits are of one collection, so a pair without a direction counts both
// ways. `is_id` tells a header from a pair.
absl::StatusOr<KnownPairs> ReadPairs(std::string_view content, bool has_one_side,
                                     absl::FunctionRef<bool(const std::string&)> is_id);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FIELDS_PAIR_FILE_H_
