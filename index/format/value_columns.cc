#include "index/format/value_columns.h"

#include <algorithm>

#include "docsim/status_macros.h"
#include "index/fields/scalar.h"
#include "index/format/column.h"
#include "storage/errors.h"

namespace docsim {

namespace {

constexpr uint32_t kFewestDocuments = 1024;  // fewer are read soon enough
constexpr size_t kMostKeys = 64;
constexpr size_t kMostKeyBytes = 256;
constexpr size_t kMostValues = 8192;  // the days of twenty years
constexpr size_t kMostValueBytes = 256 << 10;
constexpr size_t kBytesPerFigure = 56;  // a long spelling of a time, as Strings counts it

bool HoldsFigures(const ValueColumn& column) {
  const size_t sample = std::min<size_t>(column.size(), 64);
  size_t figures = 0;
  for (size_t i = 0; i < sample; ++i) {
    const Scalar scalar = Scalar::Of(column.text(i));
    figures += scalar.is_number || scalar.is_date;
  }
  return 2 * figures > sample;
}

}  // namespace

// "red", no value, the JSON 7 and "red":
//
//   values   | 0 red | 1 7 |
//   codes    | 1 | 0 | 2 | 1 |    two bytes each
proto::ValueColumn ValueColumn::Encode(uint32_t documents) const {
  std::vector<uint16_t> of_all = codes;
  of_all.resize(documents);
  Strings packed;
  packed.Append(AsBytes<uint16_t>(of_all));
  proto::ValueColumn stored;
  *stored.mutable_values() = values.Encode(Strings::Packing::kRecords);
  *stored.mutable_codes() = packed.Encode(Strings::Packing::kProse);
  return stored;
}

absl::StatusOr<ValueColumn> ValueColumn::Decode(proto::ValueColumn stored, uint32_t documents) {
  ValueColumn column;
  ASSIGN_OR_RETURN(column.values, Strings::Decode(std::move(*stored.mutable_values())));
  ASSIGN_OR_RETURN(const Strings packed, Strings::Decode(std::move(*stored.mutable_codes())));
  if (packed.size() == 1) column.codes = FromBytes<uint16_t>(packed[0].value_or(""));
  bool is_sound =
      column.codes.size() == documents && column.size() <= documents &&
      std::ranges::all_of(column.codes, [&](uint16_t code) { return code <= column.size(); });
  for (size_t i = 0; i < column.size(); ++i) is_sound &= !column.values[i].value_or("").empty();
  if (!is_sound) return storage::Damaged("a column of values has the wrong size");
  return column;
}

ValueColumns ValueColumns::NamedIn(const proto::SegmentDirectory& directory) {
  ValueColumns columns(0);
  columns.chooses_keys_ = false;
  for (const std::string& key : directory.value_keys()) columns.keys_.emplace(key, Growing());
  return columns;
}

void ValueColumns::Append(const Document& document) {
  if (document.label) Append("label", *document.label, false);
  for (const Field& field : document.fields) Append(field.key, field.value, field.is_json);
  ++documents_;
}

void ValueColumns::Append(std::string_view key, std::string_view text, bool is_json) {
  auto known = keys_.find(key);
  if (known == keys_.end()) {
    if (!chooses_keys_) return;
    // A key with a dot is also a path, which leads to values in other fields.
    if (keys_.size() == kMostKeys || key.size() > kMostKeyBytes || key.contains('.')) return;
    known = keys_.emplace(key, Growing()).first;
  }
  if (!known->second) return;
  Growing& growing = *known->second;
  if (chooses_keys_ && text.size() > kMostValueBytes) return known->second.reset();
  spelling_.assign(1, is_json ? 1 : 0).append(text);
  const auto [code, is_new] =
      growing.codes.try_emplace(spelling_, static_cast<uint16_t>(growing.codes.size() + 1));
  if (is_new) growing.column.values.Append(spelling_);
  growing.column.codes.resize(documents_);
  growing.column.codes.push_back(code->second);
  if (chooses_keys_ && !MakeRoom(growing)) known->second.reset();
}

bool ValueColumns::MakeRoom(Growing& growing) {
  const ValueColumn& column = growing.column;
  if (column.size() <= kMostValues && column.values.Bytes() <= kMostValueBytes) return true;
  if (column.values.Bytes() > kBytesPerFigure * column.size()) return false;
  if (growing.is_large) return true;
  const auto is_large = [](const auto& key) { return key.second && key.second->is_large; };
  growing.is_large =
      std::cmp_less(std::ranges::count_if(keys_, is_large), large_keys_) && HoldsFigures(column);
  return growing.is_large;
}

std::vector<std::pair<std::string_view, const ValueColumn*>> ValueColumns::Kept() const {
  std::vector<std::pair<std::string_view, const ValueColumn*>> kept;
  for (const auto& [key, growing] : keys_) {
    if (growing && documents_ >= kFewestDocuments) kept.emplace_back(key, &growing->column);
  }
  return kept;
}

void ValueColumns::NameIn(proto::SegmentDirectory& directory) const {
  for (const auto& [key, column] : Kept()) directory.add_value_keys(std::string(key));
}

absl::Status ValueColumns::Write(SegmentId segment, storage::TableWriter& table) const {
  uint32_t page = 0;
  for (const auto& [key, column] : Kept())
    RETURN_IF_ERROR(
        table.Put(SegmentKey(segment, SegmentPart::kValues, page++), column->Encode(documents_)));
  return absl::OkStatus();
}

absl::StatusOr<std::optional<ValueColumn>> ValueColumns::Load(const SegmentReader& reader,
                                                              std::string_view key,
                                                              uint32_t documents) {
  const auto& keys = reader.directory()->value_keys();
  const auto found = std::find(keys.begin(), keys.end(), key);
  if (found == keys.end()) return std::nullopt;
  proto::ValueColumn stored;
  RETURN_IF_ERROR(reader.LoadPage(SegmentPart::kValues, found - keys.begin(), stored));
  return ValueColumn::Decode(std::move(stored), documents);
}

absl::StatusOr<bool> ValueColumns::AreStoredIn(const SegmentReader& reader) const {
  for (const std::string& key : reader.directory()->value_keys()) {
    const auto known = keys_.find(key);
    ASSIGN_OR_RETURN(const std::optional<ValueColumn> stored, Load(reader, key, documents_));
    if (known == keys_.end() || !known->second || !stored) return false;
    ValueColumn ours = known->second->column;
    ours.codes.resize(documents_);
    if (ours.codes != stored->codes || ours.values != stored->values) return false;
  }
  return true;
}

}  // namespace docsim
