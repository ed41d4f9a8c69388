#ifndef DOCSIM_INDEX_FORMAT_VALUE_COLUMNS_H_
#define DOCSIM_INDEX_FORMAT_VALUE_COLUMNS_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "base/ids.h"
#include "docsim/document.h"
#include "index/format/keys.h"
#include "index/format/segment_reader.h"
#include "index/format/string_page.h"
#include "proto/index.pb.h"
#include "storage/table_writer.h"

namespace docsim {

// One key's values in a segment.
struct ValueColumn {
  static absl::StatusOr<ValueColumn> Decode(proto::ValueColumn stored, uint32_t documents);
  proto::ValueColumn Encode(uint32_t documents) const;

  size_t size() const { return values.size(); }
  std::string_view text(size_t value) const { return values[value].value_or(" ").substr(1); }
  bool is_json(size_t value) const { return values[value].value_or(" ")[0] == 1; }
  // `size()` or more if it has none.
  size_t ValueOf(DocNumber document) const { return static_cast<uint16_t>(codes[document] - 1); }

  Strings values;
  // By document: one more than the number of its value, or 0. The code of a 65,536th value wraps
  // to 0, but then every document has one.
  std::vector<uint16_t> codes;
};

class GrowingColumn {
 public:
  // Documents come in order.
  void Set(uint32_t document, std::string_view text, bool is_json);

  // Its codes end at the last document that was set.
  const ValueColumn& column() const { return column_; }

 private:
  ValueColumn column_;
  HashMap<std::string, uint16_t> codes_;
  std::string spelling_;
};

// A second copy of the labels and fields of a large segment, by key, so that a condition need not
// read every document. It keeps the keys with a few short values, and some *large* keys, which
// have any number of values that are numbers or dates.
class ValueColumns {
 public:
  explicit ValueColumns(size_t large_keys) : large_keys_(large_keys) {}

  void Append(const Document& document);

  // `directory` must be written before the columns are.
  void NameIn(proto::SegmentDirectory& directory) const;
  absl::Status Write(SegmentId segment, storage::TableWriter& table) const;

  // Nullopt if the segment has none for this key.
  static absl::StatusOr<std::optional<ValueColumn>> Load(const SegmentReader& reader,
                                                         std::string_view key, uint32_t documents);

 private:
  struct Candidate : GrowingColumn {
    bool is_large = false;
  };

  void Append(std::string_view key, std::string_view text, bool is_json);
  bool MakeRoom(Candidate& candidate);  // false if it must be given up
  std::vector<std::pair<std::string_view, const ValueColumn*>> Kept() const;

  size_t large_keys_;
  uint32_t documents_ = 0;
  std::map<std::string, std::optional<Candidate>, std::less<>> keys_;  // nullopt once given up
};

// Makes a stored segment's columns again from its documents, by whatever rule they were chosen.
class ValueColumnsCheck {
 public:
  explicit ValueColumnsCheck(const proto::SegmentDirectory& directory);

  void Append(const Document& document);
  absl::StatusOr<bool> AreStoredIn(const SegmentReader& reader) const;

 private:
  uint32_t documents_ = 0;
  std::map<std::string, GrowingColumn, std::less<>> keys_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_VALUE_COLUMNS_H_
