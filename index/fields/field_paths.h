#ifndef DOCSIM_INDEX_FIELDS_FIELD_PATHS_H_
#define DOCSIM_INDEX_FIELDS_FIELD_PATHS_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/hash.h"
#include "docsim/document.h"
#include "docsim/record.h"
#include "index/input/json_parser.h"

namespace docsim {

// Follows keys into documents' fields. For one thread at a time.
class FieldPaths {
 public:
  // The field `key`, or else what that dotted path leads to. A number picks an item of a list.
  // Failing that, a name is sought in each item, which gives a list. The result has no key.
  std::optional<Field> Find(std::span<const Field> fields, std::string_view key);

  // Visits the value itself, or the items of a list and of the lists within it, but no null.
  void ForEachItem(Value value, absl::FunctionRef<void(Value)> visit);

  // Visits the hash of each key and path that leads somewhere in `document`, perhaps repeatedly.
  void ForEachPath(const Document& document, uint64_t seed,
                   absl::FunctionRef<void(StoredHash)> visit);

  // ForEachItem for a stored value, where a table's cell that prints a list, tuple or set, such as
  // ['a', 'b'], is that list if `may_print`. Returns whether it is a list.
  bool ForEachStoredItem(Value stored, bool may_print, absl::FunctionRef<void(Value)> visit);

 private:
  bool Follow(std::span<const Field> members, std::string_view path, std::vector<Field>& found);
  void ForEachNestedPath(const Field& field, StoredHash path,
                         absl::FunctionRef<void(StoredHash)> visit);

  JsonParser parser_;
};

using HasHash = absl::FunctionRef<absl::StatusOr<bool>(StoredHash)>;

// Whether `key` is among the paths that FieldPaths::ForEachPath gave; `has` looks one hash up. Any
// position of a list counts.
absl::StatusOr<bool> WasEverHeld(std::string_view key, uint64_t seed, HasHash has);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FIELDS_FIELD_PATHS_H_
