#include "index/search/field_column.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"

namespace docsim {
namespace {

absl::StatusOr<std::optional<Field>> ReadValue(SegmentReader& reader, DocNumber document,
                                               const std::string& key) {
  if (key == "id" || key == "title" || key == "label") {
    ASSIGN_OR_RETURN(const Names names, reader.ReadNames(document));
    const auto value = key == "id" ? names.id : key == "title" ? names.title : names.label;
    return value ? std::optional(Field{{}, std::string(*value)}) : std::nullopt;
  }
  ASSIGN_OR_RETURN(std::vector<Field> fields, reader.ReadFields(document));
  const auto field = std::ranges::find(fields, key, &Field::key);
  return field != fields.end() ? std::optional(std::move(*field)) : std::nullopt;
}

}  // namespace

absl::StatusOr<FieldColumn> FieldColumn::Read(SegmentReader& reader, uint32_t documents,
                                              const std::string& key) {
  FieldColumn column;
  column.present_ = DocSet(documents);
  column.codes_.resize(documents);
  absl::flat_hash_map<std::pair<std::string, bool>, DocNumber> codes;
  for (uint32_t document = 0; document < documents; ++document) {
    ASSIGN_OR_RETURN(const std::optional<Field> field, ReadValue(reader, document, key));
    if (!field) continue;
    const auto [code, is_new] = codes.try_emplace({field->value, field->is_json}, codes.size());
    if (is_new) {
      column.texts_.Append(field->value);
      column.values_.push_back(Comparable::Of(field->value, field->is_json));
    }
    column.present_.Insert(document);
    column.codes_[document] = code->second;
  }
  return column;
}

std::optional<Field> FieldColumn::At(DocNumber document) const {
  if (!present_.Has(document)) return std::nullopt;
  const DocNumber code = codes_[document];
  return Field{{}, std::string(*texts_[code]), values_[code].is_json};
}

DocSet FieldColumn::Passing(const ValueTest& test) const {
  std::vector<uint8_t> passes(values_.size() + 1);
  for (size_t code = 0; code < values_.size(); ++code) {
    passes[code] = test.Passes(*texts_[code], values_[code]) ? 1 : 0;
  }
  std::vector<uint64_t> words(present_.words().size());
  for (size_t word = 0; word < words.size(); ++word) {
    uint64_t bits = 0;
    for (size_t i = std::min(64 * word + 64, codes_.size()); i-- > 64 * word;) {
      bits = 2 * bits + passes[codes_[i]];
    }
    words[word] = bits;
  }
  DocSet passing(std::move(words));
  passing.KeepOnly(present_);
  return passing;
}

size_t FieldColumn::Bytes() const {
  return codes_.size() * sizeof(DocNumber) + texts_.Bytes() + values_.size() * sizeof(Comparable);
}

}  // namespace docsim
