#ifndef DOCSIM_INDEX_SNAPSHOT_FIELD_COLUMN_H_
#define DOCSIM_INDEX_SNAPSHOT_FIELD_COLUMN_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/ids.h"
#include "base/lazy_slots.h"
#include "docsim/document.h"
#include "index/fields/field_paths.h"
#include "index/fields/scalar.h"
#include "index/format/doc_set.h"
#include "index/format/segment_reader.h"
#include "index/format/string_page.h"
#include "index/snapshot/value_groups.h"

namespace docsim {

// One field's value for each document of a segment, with each distinct value parsed once.
class FieldColumn {
 public:
  // `path` is "id", "title", "label", a field, or a dotted path into one.
  static absl::StatusOr<FieldColumn> Read(SegmentReader& reader, uint32_t documents,
                                          const std::string& path);

  // What At would give, from the document alone.
  static absl::StatusOr<std::optional<Field>> ReadOne(SegmentReader& reader, DocNumber document,
                                                      const std::string& path, FieldPaths& paths);

  const DocSet& present() const { return present_; }
  std::optional<Field> At(DocNumber document) const;  // without its key

  // The distinct values are numbered.
  size_t values() const { return values_.size(); }
  size_t ValueOf(DocNumber document) const { return codes_[document]; }  // if it is present
  Value Spelling(size_t value) const {
    return {texts_[value].value_or(""), values_[value].is_json};
  }
  bool IsList(size_t value) const { return values_[value].is_list; }
  std::vector<size_t> ValuesOf(const DocSet& documents) const;  // each once
  void ItemsOf(size_t value, std::vector<Item>& out) const;

  // The documents whose value has a mark above 0.
  DocSet Marked(std::span<const uint8_t> marks) const;

  // Made at the first call.
  const ValueGroups& groups() const;

  size_t Bytes() const;

 private:
  struct Distinct {
    uint32_t end_of_items;
    bool is_json;
    bool is_list;
  };

  void AddValue(Value value, bool may_print, FieldPaths& paths);
  void SetCode(DocNumber document, uint16_t code);

  DocSet present_;
  std::vector<uint16_t> codes_;  // of each document that is present: which value it has
  Strings texts_;
  std::vector<Distinct> values_;
  Strings item_texts_;  // absent for a value that is its own item
  std::vector<Scalar> items_;
  LazySlots<ValueGroups> groups_{1};
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_FIELD_COLUMN_H_
