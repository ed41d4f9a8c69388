#ifndef DOCSIM_INDEX_FIELDS_PRINTED_VALUE_H_
#define DOCSIM_INDEX_FIELDS_PRINTED_VALUE_H_

#include <optional>
#include <string>
#include <string_view>

namespace docsim {

// A table's cell that holds a list, tuple, set or dict as Python, NumPy or JSON prints it, as JSON
// whose scalars are strings or null. Nullopt for any other text.
std::optional<std::string> PrintedAsJson(std::string_view cell);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FIELDS_PRINTED_VALUE_H_
