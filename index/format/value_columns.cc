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

void ForEachValue(const Document& document, auto use) {
  if (document.label) use("label", *document.label, false);
  for (const Field& field : document.fields) use(field.key, field.value, field.is_json);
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

void GrowingColumn::Set(uint32_t document, std::string_view text, bool is_json) {
  spelling_.assign(1, is_json ? 1 : 0).append(text);
  const auto [code, is_new] =
      codes_.try_emplace(spelling_, static_cast<uint16_t>(codes_.size() + 1));
  if (is_new) column_.values.Append(spelling_);
  column_.codes.resize(document);
  column_.codes.push_back(code->second);
}

void ValueColumns::Append(const Document& document) {
  ForEachValue(document, [&](std::string_view key, std::string_view text, bool is_json) {
    Append(key, text, is_json);
  });
  ++documents_;
}

void ValueColumns::Append(std::string_view key, std::string_view text, bool is_json) {
  auto known = keys_.find(key);
  if (known == keys_.end()) {
    // A key with a dot is also a path, which leads to values in other fields.
    if (keys_.size() == kMostKeys || key.size() > kMostKeyBytes || key.contains('.')) return;
    known = keys_.emplace(key, Candidate()).first;
  }
  std::optional<Candidate>& candidate = known->second;
  if (!candidate || text.size() > kMostValueBytes) return candidate.reset();
  candidate->Set(documents_, text, is_json);
  if (!MakeRoom(*candidate)) candidate.reset();
}

bool ValueColumns::MakeRoom(Candidate& candidate) {
  const ValueColumn& column = candidate.column();
  if (column.size() <= kMostValues && column.values.Bytes() <= kMostValueBytes) return true;
  if (column.values.Bytes() > kBytesPerFigure * column.size()) return false;
  if (candidate.is_large) return true;
  const auto is_large = [](const auto& key) { return key.second && key.second->is_large; };
  candidate.is_large =
      std::cmp_less(std::ranges::count_if(keys_, is_large), large_keys_) && HoldsFigures(column);
  return candidate.is_large;
}

std::vector<std::pair<std::string_view, const ValueColumn*>> ValueColumns::Kept() const {
  std::vector<std::pair<std::string_view, const ValueColumn*>> kept;
  for (const auto& [key, candidate] : keys_) {
    if (candidate && documents_ >= kFewestDocuments) kept.emplace_back(key, &candidate->column());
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

ValueColumnsCheck::ValueColumnsCheck(const proto::SegmentDirectory& directory) {
  for (const std::string& key : directory.value_keys()) keys_.try_emplace(key);
}

void ValueColumnsCheck::Append(const Document& document) {
  ForEachValue(document, [&](std::string_view key, std::string_view text, bool is_json) {
    const auto known = keys_.find(key);
    if (known != keys_.end()) known->second.Set(documents_, text, is_json);
  });
  ++documents_;
}

absl::StatusOr<bool> ValueColumnsCheck::AreStoredIn(const SegmentReader& reader) const {
  for (const auto& [key, grown] : keys_) {
    ASSIGN_OR_RETURN(const std::optional<ValueColumn> stored,
                     ValueColumns::Load(reader, key, documents_));
    if (!stored) return false;
    ValueColumn ours = grown.column();
    ours.codes.resize(documents_);
    if (ours.codes != stored->codes || ours.values != stored->values) return false;
  }
  return true;
}

}  // namespace docsim
