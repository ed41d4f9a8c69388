#include "index/filter/document_test.h"

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <utility>

#include "absl/time/clock.h"
#include "docsim/status_macros.h"
#include "index/fields/document_counter.h"
#include "index/fields/scalar.h"

namespace docsim {

absl::StatusOr<DocumentTest> DocumentTest::Of(std::span<const Condition> where, int64_t now) {
  DocumentTest test;
  test.where_ = where;
  for (const Condition& condition : where) RETURN_IF_ERROR(test.Prepare(condition, now));
  return test;
}

absl::Status DocumentTest::Prepare(const Condition& condition, int64_t now) {
  if (condition.op == Condition::Op::kNot && condition.parts.size() != 1)
    return absl::InvalidArgumentError("`not` takes one condition");
  if (condition.op > Condition::Op::kExists) {
    for (const Condition& part : condition.parts) RETURN_IF_ERROR(Prepare(part, now));
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(ValueTest values, ValueTest::Of(condition, now));
  tests_.emplace(&condition, Test{std::move(values)});
  return absl::OkStatus();
}

Truth DocumentTest::Judge(const Condition& condition, const Document& document, FieldPaths& paths) {
  if (condition.op > Condition::Op::kExists) {
    std::array<size_t, 3> counts{};
    for (const Condition& part : condition.parts)
      ++counts[static_cast<size_t>(Judge(part, document, paths))];
    const auto [failed, met, unknown] = counts;
    if (condition.op == Condition::Op::kOr)
      return met > 0 ? Truth::kTrue : unknown > 0 ? Truth::kUnknown : Truth::kFalse;
    const bool is_not = condition.op == Condition::Op::kNot;
    if (failed == 0 && unknown > 0) return Truth::kUnknown;
    return (failed == 0) != is_not ? Truth::kTrue : Truth::kFalse;
  }
  Test& test = tests_.at(&condition);
  const std::optional<Field> value = IsNameKey(condition.key)
                                         ? ValueAt(document, condition.key, paths)
                                         : paths.Find(document.fields, condition.key);
  if (!value) return test.values.OfMissing();
  test.has_seen_key = true;
  std::deque<std::pair<std::string, Scalar>> read;
  std::vector<Item> items;
  const Value stored = {value->value, value->is_json};
  const bool is_list =
      paths.ForEachStoredItem(stored, /*may_print=*/!IsNameKey(condition.key), [&](Value item) {
        const auto& [text, scalar] = read.emplace_back(item.text, Scalar::OfItem(item));
        items.push_back({text, &scalar});
      });
  return test.values.Judge(stored, items, is_list).truth;
}

bool DocumentTest::IsMetBy(const Document& document, FieldPaths& paths) {
  return std::ranges::all_of(
      where_, [&](const Condition& one) { return Judge(one, document, paths) == Truth::kTrue; });
}

std::vector<std::string> DocumentTest::UnseenKeys() const {
  std::vector<std::string> keys;
  for (const auto& [condition, test] : tests_) {
    if (!test.has_seen_key) keys.push_back(condition->key);
  }
  return keys;
}

absl::StatusOr<bool> Meets(const Document& document, std::span<const Condition> conditions) {
  if (conditions.empty()) return true;
  ASSIGN_OR_RETURN(DocumentTest test,
                   DocumentTest::Of(conditions, absl::ToUnixMicros(absl::Now())));
  FieldPaths paths;
  return test.IsMetBy(document, paths);
}

bool MayDependOnNow(std::span<const Condition> conditions) {
  return std::ranges::any_of(conditions, [](const Condition& one) {
    if (one.op > Condition::Op::kExists) return MayDependOnNow(one.parts);
    const absl::StatusOr<ValueTest> test = ValueTest::Of(one, /*now=*/0);
    return !test.ok() || test->depends_on_now();
  });
}

}  // namespace docsim
