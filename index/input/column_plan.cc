#include "index/input/column_plan.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/hash_table.h"
#include "base/quote.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/suggest.h"
#include "index/text/fold.h"

namespace docsim {
namespace {

constexpr const char* kTextNames[] = {"text",     "body",     "content",
                                      "overview", "abstract", "description"};

class ColumnFinder {
 public:
  // Only the first `loose` columns answer to another spelling of their name.
  ColumnFinder(std::span<const std::string> names, std::span<const std::string> folded,
               size_t loose)
      : names_(names), folded_(folded), loose_(loose) {}

  std::optional<ColumnRef> Default(const std::string& name) const { return Find(name, loose_); }

  // A column with the whole name wins over a path into a shorter one.
  std::optional<ColumnRef> Wanted(const std::string& name) const {
    for (size_t end = name.size(); end != std::string::npos && end > 0;
         end = name.rfind('.', end - 1)) {
      std::optional<ColumnRef> found = Find(name.substr(0, end), names_.size());
      if (!found) continue;
      if (end < name.size()) found->path = name.substr(end + 1);
      found->name += name.substr(end);
      return found;
    }
    return std::nullopt;
  }

  std::optional<ColumnRef> Role(const std::optional<std::string>& wanted, const char* role) const {
    return wanted ? Wanted(*wanted) : Default(role);
  }

 private:
  std::optional<ColumnRef> Find(const std::string& name, size_t loose) const {
    size_t column = std::find(names_.begin(), names_.end(), name) - names_.begin();
    if (column == names_.size()) {
      column = std::find(folded_.begin(), folded_.end(), FoldName(name)) - folded_.begin();
      if (column >= loose) return Unnamed(name);
    }
    return ColumnRef{column, "", names_[column]};
  }

  std::optional<ColumnRef> Unnamed(const std::string& name) const {
    size_t number = 0;
    const bool is_place = name.starts_with("column_") &&
                          absl::SimpleAtoi(name.substr(7), &number) && number - 1 < names_.size();
    return is_place && names_[number - 1].empty() ? std::optional(ColumnRef{number - 1, "", name})
                                                  : std::nullopt;
  }

  std::span<const std::string> names_;
  std::span<const std::string> folded_;
  size_t loose_;
};

// An exported document starts with "id", and all that follows its "text" is a field, also a key
// such as "Title".
size_t CountLooseColumns(std::span<const std::string> names, bool is_table) {
  if (is_table || names.empty() || names.front() != "id") return names.size();
  return std::find(names.begin(), names.end(), "text") - names.begin();
}

ColumnPlan ChooseRoles(std::span<const std::string> names, const Columns& wanted, bool is_table) {
  ColumnPlan plan;
  for (const std::string& name : names) plan.folded.push_back(FoldName(name));
  const ColumnFinder finder(names, plan.folded, CountLooseColumns(names, is_table));
  plan.id = finder.Role(wanted.id, "id");
  plan.title = finder.Role(wanted.title, "title");
  plan.label = finder.Role(wanted.label, "label");
  for (const std::string& name : wanted.text) {
    if (std::optional<ColumnRef> found = finder.Wanted(name)) plan.text.push_back(*found);
  }
  for (const char* name : kTextNames) {
    if (!wanted.text.empty() || !plan.text.empty()) break;
    if (std::optional<ColumnRef> found = finder.Default(name)) plan.text.push_back(*found);
  }
  return plan;
}

std::vector<ColumnRef> Roles(const ColumnPlan& plan) {
  std::vector<ColumnRef> roles = plan.text;
  for (const std::optional<ColumnRef>* role : {&plan.id, &plan.title, &plan.label}) {
    if (role->has_value()) roles.push_back(**role);
  }
  return roles;
}

// A name that is taken, by a role or an earlier column, gets a number: "title_2".
void PlanFields(std::span<const std::string> names, bool is_table, ColumnPlan& plan) {
  std::vector<bool> has_role(names.size());
  for (const ColumnRef& role : Roles(plan)) {
    if (role.path.empty()) has_role[role.column] = true;
  }
  HashSet<std::string> taken;
  taken.insert(names.begin(), names.end());
  HashMap<std::string, int> uses;
  for (size_t column = 0; column < names.size(); ++column) {
    if (has_role[column]) continue;
    const bool unnamed = is_table && names[column].empty();
    const std::string base = unnamed ? absl::StrCat("column_", column + 1) : names[column];
    std::string key = base;
    int& number = uses[base];
    if (++number > 1 || IsReservedKey(base) || (unnamed && taken.contains(base))) {
      number = std::max(number, 2);
      while (!taken.insert(key = absl::StrCat(base, "_", number)).second) ++number;
    }
    plan.fields.push_back({column, "", key});
  }
}

}  // namespace

std::string FoldName(std::string_view name) {
  std::string folded = FoldCase(name);
  absl::StripAsciiWhitespace(&folded);
  return folded;
}

absl::StatusOr<ColumnPlan> PlanColumns(std::span<const std::string> names, const Columns& wanted,
                                       bool is_table) {
  ColumnPlan plan = ChooseRoles(names, wanted, is_table);
  if (plan.text.empty()) {
    if (!wanted.text.empty()) return MissingColumnError(wanted.text.front(), names);
    return BadArgument("no text column", names.empty() ? "" : " among ", QuotedList(names),
                       ". Name the one to compare with ", OptionName{"text"}, ".");
  }
  for (const ColumnRef& role : Roles(plan)) {
    if (names[role.column].empty() || std::ranges::count(names, names[role.column]) == 1) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "two columns are named ", Quoted(names[role.column]), ". Rename one of them."));
  }
  const ColumnFinder finder(names, plan.folded, names.size());
  for (const std::string& name : wanted.html) {
    if (std::optional<ColumnRef> found = finder.Wanted(name))
      plan.html.push_back(*std::move(found));
  }
  PlanFields(names, is_table, plan);
  return plan;
}

std::optional<ColumnRef> FindIdColumn(std::span<const std::string> names, const Columns& wanted,
                                      bool is_table) {
  return ChooseRoles(names, wanted, is_table).id;
}

int CountRoles(std::span<const std::string> names, const Columns& wanted) {
  const ColumnPlan plan = ChooseRoles(names, wanted, true);
  return plan.text.empty() ? 0 : static_cast<int>(Roles(plan).size());
}

absl::Status MissingColumnError(std::string_view name, std::span<const std::string> names) {
  return BadArgument("no column ", Quoted(name), " among ", QuotedList(names), ".",
                     DidYouMean(name, names), " Check ", OptionName{"text"}, ", ", OptionName{"id"},
                     ", ", OptionName{"title"}, " and ", OptionName{"label"}, ".");
}

std::vector<std::string> AllNames(const Columns& columns) {
  std::vector<std::string> names = columns.text;
  names.append_range(columns.html);
  for (const std::optional<std::string>* name : {&columns.id, &columns.title, &columns.label}) {
    if (name->has_value()) names.push_back(**name);
  }
  return names;
}

}  // namespace docsim
