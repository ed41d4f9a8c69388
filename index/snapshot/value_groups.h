#ifndef DOCSIM_INDEX_SNAPSHOT_VALUE_GROUPS_H_
#define DOCSIM_INDEX_SNAPSHOT_VALUE_GROUPS_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/numeric/int128.h"
#include "base/hash_table.h"
#include "base/ids.h"
#include "index/fields/field_paths.h"
#include "index/format/doc_set.h"

namespace docsim {

class FieldColumn;

// A value of a field, or an item of a list there: the hash of its Canonical spelling.
using ValueKey = absl::uint128;

// Visits the value, or each item of a list or of a cell that prints one, with its spelling.
void ForEachValueKey(Value value, FieldPaths& paths,
                     absl::FunctionRef<void(ValueKey, std::string_view)> visit);

// The documents of one segment that have each value of one field.
class ValueGroups {
 public:
  explicit ValueGroups(const FieldColumn& column);

  // Of the column's distinct value with this number; sorted.
  std::span<const ValueKey> KeysOf(size_t value) const {
    return std::span(keys_).subspan(key_starts_[value],
                                    key_starts_[value + 1] - key_starts_[value]);
  }

  // Inserts those that have `key`, and returns how many they are.
  size_t InsertInto(ValueKey key, DocSet& documents) const;

  size_t Bytes() const;

 private:
  // A large one is also a set, which is quicker to insert.
  struct Group {
    uint32_t first = 0;  // in `members_`
    uint32_t size = 0;
    int32_t set = -1;
  };

  std::vector<uint32_t> key_starts_ = {0};
  std::vector<ValueKey> keys_;
  HashMap<ValueKey, Group> groups_;
  std::vector<DocNumber> members_;
  std::vector<DocSet> sets_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_VALUE_GROUPS_H_
