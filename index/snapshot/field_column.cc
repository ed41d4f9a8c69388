#include "index/snapshot/field_column.h"

#include <algorithm>
#include <utility>

#include "base/hash_table.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "index/fields/field_paths.h"
#include "index/format/document_pages.h"
#include "index/format/value_columns.h"

namespace docsim {

absl::StatusOr<std::optional<Field>> FieldColumn::ReadOne(SegmentReader& reader, DocNumber document,
                                                          const std::string& path,
                                                          FieldPaths& paths) {
  if (IsNameKey(path)) {
    ASSIGN_OR_RETURN(const Names names, reader.ReadNames(document));
    const auto value = path == "id" ? names.id : path == "title" ? names.title : names.label;
    return value ? std::optional(Field{{}, std::string(*value)}) : std::nullopt;
  }
  Document stored;
  RETURN_IF_ERROR(reader.ReadFields(document, stored));
  return paths.Find(stored.fields, path);
}

absl::StatusOr<FieldColumn> FieldColumn::Read(SegmentReader& reader, uint32_t documents,
                                              const std::string& path) {
  FieldColumn column;
  FieldPaths paths;
  const bool may_print = !IsNameKey(path);
  ASSIGN_OR_RETURN(const std::optional<ValueColumn> stored,
                   ValueColumns::Load(reader, path, documents));
  if (stored) {
    column.texts_.Reserve(stored->values.Bytes());
    column.values_.reserve(stored->size());
    column.items_.reserve(stored->size());
    for (size_t i = 0; i < stored->size(); ++i)
      column.AddValue({stored->text(i), stored->is_json(i)}, may_print, paths);
    column.codes_.resize(documents);
    column.present_.Resize(documents);
    for (const DocNumber document : DocNumbers(documents)) {
      if (const size_t value = stored->ValueOf(document); value < stored->size())
        column.SetCode(document, value);
    }
    return column;
  }
  HashMap<std::pair<std::string, bool>, uint16_t> codes;
  for (const DocNumber document : DocNumbers(documents)) {
    ASSIGN_OR_RETURN(const std::optional<Field> field, ReadOne(reader, document, path, paths));
    if (!field) continue;
    const auto [code, is_new] = codes.try_emplace({field->value, field->is_json}, codes.size());
    if (is_new) column.AddValue({field->value, field->is_json}, may_print, paths);
    column.codes_.resize(document + 1);
    column.SetCode(document, code->second);
  }
  return column;
}

void FieldColumn::AddValue(Value value, bool may_print, FieldPaths& paths) {
  texts_.Append(value.text);
  const bool is_list = paths.ForEachStoredItem(value, may_print, [&](Value item) {
    const bool is_whole = item.text.data() == value.text.data();
    item_texts_.Append(is_whole ? std::nullopt : std::optional(item.text));
    items_.push_back(Scalar::OfItem(item));
  });
  values_.push_back({static_cast<uint32_t>(items_.size()), value.is_json, is_list});
}

void FieldColumn::SetCode(DocNumber document, uint16_t code) {
  present_.Insert(document);
  codes_[document] = code;
}

std::optional<Field> FieldColumn::At(DocNumber document) const {
  if (!present_.Has(document)) return std::nullopt;
  const uint16_t code = codes_[document];
  return Field{{}, std::string(*texts_[code]), values_[code].is_json};
}

std::vector<size_t> FieldColumn::ValuesOf(const DocSet& documents) const {
  std::vector<size_t> found;
  std::vector<bool> seen(values());
  for (const DocNumber document : documents.Members()) {
    if (!present_.Has(document) || seen[codes_[document]]) continue;
    seen[codes_[document]] = true;
    found.push_back(codes_[document]);
  }
  return found;
}

void FieldColumn::ItemsOf(size_t value, std::vector<Item>& out) const {
  out.clear();
  for (uint32_t i = value == 0 ? 0 : values_[value - 1].end_of_items;
       i < values_[value].end_of_items; ++i) {
    out.push_back({item_texts_[i].value_or(*texts_[value]), &items_[i]});
  }
}

DocSet FieldColumn::Marked(std::span<const uint8_t> marks) const {
  if (std::ranges::count(marks, 0) == std::ssize(marks)) return {};
  std::vector<uint64_t> words(present_.words().size());
  for (size_t word = 0; word < words.size(); ++word) {
    uint64_t bits = 0;
    for (size_t i = std::min(64 * word + 64, codes_.size()); i-- > 64 * word;) {
      bits = 2 * bits + (marks[codes_[i]] != 0);
    }
    words[word] = bits;
  }
  DocSet marked(std::move(words));
  marked.KeepOnly(present_);
  return marked;
}

const ValueGroups& FieldColumn::groups() const {
  return **groups_.Get(0, [&] { return absl::StatusOr<ValueGroups>(ValueGroups(*this)); });
}

size_t FieldColumn::Bytes() const {
  const ValueGroups* const made = groups_.Find(0);
  return (made != nullptr ? made->Bytes() : 0) + codes_.capacity() * sizeof(uint16_t) +
         texts_.Bytes() + item_texts_.Bytes() + values_.capacity() * sizeof(Distinct) +
         items_.capacity() * sizeof(Scalar);
}

}  // namespace docsim
