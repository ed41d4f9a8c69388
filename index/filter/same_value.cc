#include "index/filter/same_value.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "index/fields/field_paths.h"
#include "index/fields/scalar.h"
#include "index/filter/condition_evaluator.h"

namespace docsim {
namespace {

SameValue::Values EachOnce(SameValue::Values values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

}  // namespace

absl::StatusOr<SameValue> SameValue::Of(const Snapshot& snapshot, const std::string& key,
                                        const DocSets& shown) {
  if (key == "text" || key == "id" || key.empty())
    return BadArgument(OptionName{"same"}, " needs the title, the label or a field");
  RETURN_IF_ERROR(RequireField(snapshot, key, shown));
  SameValue same;
  same.key_ = key;
  for (uint32_t segment = 0; segment < snapshot.segments(); ++segment) {
    ASSIGN_OR_RETURN(same.columns_.emplace_back(), snapshot.FieldValues(segment, key));
  }
  return same;
}

SameValue::Values SameValue::ValuesOf(const Document& record, const std::string& key) {
  const std::optional<Field> field = FindValue(record, key);
  if (!field) return {};
  Values values;
  FieldPaths().ForEachItem({field->value, field->is_json}, [&](Value item) {
    const Scalar scalar = Scalar::OfItem(item);
    if (const auto value = KeyOfValue({item.text, &scalar})) values.push_back(*value);
  });
  return EachOnce(std::move(values));
}

SameValue::Values SameValue::ValuesOf(std::span<const DocRef> documents) const {
  Values values;
  for (const DocRef document : documents) {
    const FieldColumn& column = *columns_[document.segment];
    if (!column.present().Has(document.number)) continue;
    const std::span<const ValueKey> own = column.groups().KeysOf(column.ValueOf(document.number));
    values.insert(values.end(), own.begin(), own.end());
  }
  return EachOnce(std::move(values));
}

size_t SameValue::Select(const Values& values, uint32_t segment, const DocSet& among,
                         DocSet& out) const {
  out.ClearLike(among);
  size_t count = 0;
  for (const ValueKey value : values) count += columns_[segment]->groups().InsertInto(value, out);
  if (count > 0) out.KeepOnly(among);
  return count;
}

std::vector<std::string> SameValue::Shared(const Values& values, DocRef document) const {
  const FieldColumn& column = *columns_[document.segment];
  std::vector<Item> items;
  column.ItemsOf(column.ValueOf(document.number), items);
  std::vector<std::string> shared;
  for (const Item item : items) {
    const std::optional<ValueKey> value = KeyOfValue(item);
    if (value && std::ranges::binary_search(values, *value)) shared.emplace_back(item.text);
  }
  return shared;
}

}  // namespace docsim
