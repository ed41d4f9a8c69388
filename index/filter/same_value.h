#ifndef DOCSIM_INDEX_FILTER_SAME_VALUE_H_
#define DOCSIM_INDEX_FILTER_SAME_VALUE_H_

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "index/format/doc_set.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/field_column.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"
#include "index/snapshot/value_groups.h"

namespace docsim {

// For one commit and one key: which documents share a value with a query. Safe to share between
// threads.
class SameValue {
 public:
  using Values = std::vector<ValueKey>;  // sorted, each once

  // NotFound, with suggestions from `shown`, for a key that the index never held.
  static absl::StatusOr<SameValue> Of(const Snapshot& snapshot, const std::string& key,
                                      const DocSets& shown);

  static Values ValuesOf(const Document& record, const std::string& key);
  Values ValuesOf(std::span<const DocRef> documents) const;

  // Sets `out` to those of `among` that have one of the values. Returns their number, or more.
  size_t Select(const Values& values, uint32_t segment, const DocSet& among, DocSet& out) const;

  // As the document spells them.
  std::vector<std::string> Shared(const Values& values, DocRef document) const;

  const std::string& key() const { return key_; }

 private:
  std::string key_;
  std::vector<std::shared_ptr<const FieldColumn>> columns_;  // by segment
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FILTER_SAME_VALUE_H_
