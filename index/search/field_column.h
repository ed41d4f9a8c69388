#ifndef DOCSIM_INDEX_SEARCH_FIELD_COLUMN_H_
#define DOCSIM_INDEX_SEARCH_FIELD_COLUMN_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "index/search/condition.h"
#include "index/store/segment_reader.h"

namespace docsim {

// One key's value for each document of a segment, with each distinct value parsed once.
class FieldColumn {
 public:
  // `key` is "id", "title", "label" or a field's.
  static absl::StatusOr<FieldColumn> Read(SegmentReader& reader, uint32_t documents,
                                          const std::string& key);

  const DocSet& present() const { return present_; }
  std::optional<Field> At(DocNumber document) const;  // without its key
  DocSet Passing(const ValueTest& test) const;
  size_t Bytes() const;

 private:
  DocSet present_;
  std::vector<DocNumber> codes_;  // of each document that is present: which value it has
  Strings texts_;
  std::vector<Comparable> values_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_FIELD_COLUMN_H_
