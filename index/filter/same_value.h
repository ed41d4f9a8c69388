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

// For one commit and some keys: which documents share a value of each with a query. Safe to share
// between threads.
class SameValue {
 public:
  // For each key, sorted and each once. Empty if a key has none.
  using Values = std::vector<std::vector<ValueKey>>;

  // NotFound, with suggestions from `shown`, for a key that the index never held.
  static absl::StatusOr<SameValue> Of(const Snapshot& snapshot, std::span<const std::string> keys,
                                      const DocSets& shown);

  static Values ValuesOf(const Document& record, std::span<const std::string> keys);
  Values ValuesOf(std::span<const DocRef> documents) const;

  // Sets `out` to those of `among` that share those. Returns their number, or more.
  size_t Select(const Values& values, uint32_t segment, const DocSet& among, DocSet& out) const;

  bool Shares(const Values& values, DocRef document) const;

  // As the document spells them.
  std::vector<std::string> Shared(const Values& values, DocRef document) const;

  const std::vector<std::string>& keys() const { return keys_; }

 private:
  std::vector<std::string> keys_;
  std::vector<std::vector<std::shared_ptr<const FieldColumn>>> columns_;  // by key and segment
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FILTER_SAME_VALUE_H_
