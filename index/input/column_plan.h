#ifndef DOCSIM_INDEX_INPUT_COLUMN_PLAN_H_
#define DOCSIM_INDEX_INPUT_COLUMN_PLAN_H_

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/record.h"

namespace docsim {

// Where a value lies in a record.
struct ColumnRef {
  size_t column = 0;
  std::string path;  // the rest of a dotted path, or empty
  std::string name;  // as the record spells it, with the path
};

// What each column of a record becomes.
struct ColumnPlan {
  std::optional<ColumnRef> id;
  std::vector<ColumnRef> text;
  std::optional<ColumnRef> title;
  std::optional<ColumnRef> label;
  std::vector<ColumnRef> html;
  std::vector<ColumnRef> fields;    // each `name` is a distinct key that no role has
  std::vector<std::string> folded;  // every column's name, as FoldName gives it
};

// A column's name without letter case and the space around it.
std::string FoldName(std::string_view name);

// A wanted column that is missing is left out of the plan. InvalidArgument if no text column is
// left, or if a chosen name stands twice.
absl::StatusOr<ColumnPlan> PlanColumns(std::span<const std::string> names, const Columns& wanted,
                                       bool is_table);

// The id's column, even where PlanColumns would fail.
std::optional<ColumnRef> FindIdColumn(std::span<const std::string> names, const Columns& wanted,
                                      bool is_table);

// How much a row of a table looks like its header: the number of roles that it would fill, or 0 if
// it names no text column.
int CountRoles(std::span<const std::string> names, const Columns& wanted);

// The error for a wanted column that is not among `names`.
absl::Status MissingColumnError(std::string_view name, std::span<const std::string> names);

// Every name in `columns`.
std::vector<std::string> AllNames(const Columns& columns);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_COLUMN_PLAN_H_
