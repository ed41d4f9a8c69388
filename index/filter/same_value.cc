#include "index/filter/same_value.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <set>
#include <utility>

#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "index/fields/field_paths.h"
#include "index/filter/condition_evaluator.h"

namespace docsim {
namespace {

SameValue::Values EachOnce(SameValue::Values values) {
  for (std::vector<ValueKey>& of_key : values) {
    if (of_key.empty()) return {};
    std::ranges::sort(of_key);
    of_key.erase(std::unique(of_key.begin(), of_key.end()), of_key.end());
  }
  return values;
}

}  // namespace

absl::StatusOr<SameValue> SameValue::Of(const Snapshot& snapshot, std::span<const std::string> keys,
                                        const DocSets& shown) {
  SameValue same;
  for (const std::string& key : keys) {
    if (key == "text" || key == "id" || key.empty())
      return BadArgument(OptionName{"same"}, " needs the title, the label or a field");
    if (std::ranges::contains(same.keys_, key)) continue;
    RETURN_IF_ERROR(RequireField(snapshot, key, shown));
    same.keys_.push_back(key);
    auto& columns = same.columns_.emplace_back();
    for (uint32_t segment = 0; segment < snapshot.segments(); ++segment) {
      ASSIGN_OR_RETURN(columns.emplace_back(), snapshot.FieldValues(segment, key));
    }
  }
  return same;
}

SameValue::Values SameValue::ValuesOf(const Document& record, std::span<const std::string> keys) {
  FieldPaths paths;
  Values values(keys.size());
  for (size_t key = 0; key < keys.size(); ++key) {
    if (const std::optional<Field> field = FindValue(record, keys[key]))
      ForEachValueKey({field->value, field->is_json}, paths,
                      [&](ValueKey value, std::string_view) { values[key].push_back(value); });
  }
  return EachOnce(std::move(values));
}

SameValue::Values SameValue::ValuesOf(std::span<const DocRef> documents) const {
  Values values(keys_.size());
  for (size_t key = 0; key < keys_.size(); ++key) {
    for (const DocRef document : documents) {
      const FieldColumn& column = *columns_[key][document.segment];
      if (!column.present().Has(document.number)) continue;
      const std::span<const ValueKey> own = column.groups().KeysOf(column.ValueOf(document.number));
      values[key].insert(values[key].end(), own.begin(), own.end());
    }
  }
  return EachOnce(std::move(values));
}

bool SameValue::Shares(const Values& values, DocRef document) const {
  for (size_t key = 0; key < values.size(); ++key) {
    const FieldColumn& column = *columns_[key][document.segment];
    const auto is_shared = [&](ValueKey own) {
      return std::ranges::binary_search(values[key], own);
    };
    if (!column.present().Has(document.number) ||
        std::ranges::none_of(column.groups().KeysOf(column.ValueOf(document.number)), is_shared))
      return false;
  }
  return !values.empty();
}

size_t SameValue::Select(const Values& values, uint32_t segment, const DocSet& among,
                         DocSet& out) const {
  size_t fewest = values.empty() ? 0 : std::numeric_limits<size_t>::max();
  DocSet before;
  for (size_t key = 0; key < values.size() && fewest > 0; ++key) {
    if (key > 0) std::swap(before, out);
    out.ClearLike(among);
    size_t count = 0;
    for (const ValueKey value : values[key])
      count += columns_[key][segment]->groups().InsertInto(value, out);
    out.KeepOnly(key > 0 ? before : among);
    fewest = std::min(fewest, count);
  }
  return fewest;
}

std::vector<std::string> SameValue::Shared(const Values& values, DocRef document) const {
  FieldPaths paths;
  std::vector<std::string> shared;
  for (size_t key = 0; key < values.size(); ++key) {
    const Field field = columns_[key][document.segment]->At(document.number).value_or(Field());
    std::set<ValueKey> unseen(values[key].begin(), values[key].end());
    ForEachValueKey({field.value, field.is_json}, paths,
                    [&](ValueKey value, std::string_view spelling) {
                      if (unseen.erase(value) > 0) shared.emplace_back(spelling);
                    });
  }
  return shared;
}

}  // namespace docsim
