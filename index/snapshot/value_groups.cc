#include "index/snapshot/value_groups.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/hash.h"
#include "index/fields/scalar.h"
#include "index/snapshot/field_column.h"

namespace docsim {

void ForEachValueKey(Value value, FieldPaths& paths,
                     absl::FunctionRef<void(ValueKey, std::string_view)> visit) {
  paths.ForEachStoredItem(value, /*may_print=*/true, [&](Value item) {
    const Scalar scalar = Scalar::OfItem(item);
    const std::string spelling = Canonical({item.text, &scalar});
    if (!spelling.empty()) visit(Hash128(spelling), item.text);
  });
}

ValueGroups::ValueGroups(const FieldColumn& column) {
  FieldPaths paths;
  for (size_t value = 0; value < column.values(); ++value) {
    ForEachValueKey(column.Spelling(value), paths,
                    [&](ValueKey key, std::string_view) { keys_.push_back(key); });
    const auto first = keys_.begin() + key_starts_.back();
    std::sort(first, keys_.end());
    keys_.erase(std::unique(first, keys_.end()), keys_.end());
    key_starts_.push_back(keys_.size());
  }

  const std::vector<DocNumber> present = column.present().Members();
  for (const DocNumber document : present) {
    for (const ValueKey key : KeysOf(column.ValueOf(document))) ++groups_[key].size;
  }
  uint32_t total = 0;
  for (auto at = groups_.begin(); at != groups_.end(); ++at) {
    Group& group = at.value();
    group.first = std::exchange(total, total + group.size);
    if (std::exchange(group.size, 0) < column.present().words().size() / 2) continue;
    group.set = static_cast<int32_t>(sets_.size());
    sets_.emplace_back();
  }
  members_.resize(total);
  for (const DocNumber document : present) {
    for (const ValueKey key : KeysOf(column.ValueOf(document))) {
      Group& group = groups_[key];
      members_[group.first + group.size++] = document;
      if (group.set >= 0) sets_[group.set].Insert(document);
    }
  }
}

size_t ValueGroups::InsertInto(ValueKey key, DocSet& documents) const {
  const auto found = groups_.find(key);
  if (found == groups_.end()) return 0;
  const Group& group = found->second;
  if (group.set >= 0) {
    documents.InsertAll(sets_[group.set]);
  } else {
    for (const DocNumber member : std::span(members_).subspan(group.first, group.size))
      documents.Insert(member);
  }
  return group.size;
}

size_t ValueGroups::Bytes() const {
  size_t bytes = key_starts_.capacity() * sizeof(uint32_t) + keys_.capacity() * sizeof(ValueKey) +
                 groups_.bucket_count() * 2 * sizeof(ValueKey) +
                 members_.size() * sizeof(DocNumber);
  for (const DocSet& set : sets_) bytes += set.words().size_bytes();
  return bytes;
}

}  // namespace docsim
