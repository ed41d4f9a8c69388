#include "index/fields/field_paths.h"

#include <algorithm>
#include <set>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "docsim/json.h"
#include "docsim/status_macros.h"
#include "index/fields/printed_value.h"

namespace docsim {
namespace {

bool IsNumber(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, absl::ascii_isdigit);
}

std::string_view FirstName(std::string_view path) { return path.substr(0, path.find('.')); }

StoredHash Extend(StoredHash path, std::string_view name) { return StoredHash::Of(name, path.low); }

StoredHash ExtendByEach(StoredHash path, std::string_view names) {
  for (const absl::string_view name :
       absl::StrSplit(absl::string_view(names.data(), names.size()), '.')) {
    path = Extend(path, {name.data(), name.size()});
  }
  return path;
}

// A table's cell that prints a list or a dict has paths too.
std::optional<Field> Unprinted(const Field& field) {
  std::optional<std::string> json = field.is_json ? std::nullopt : PrintedAsJson(field.value);
  return json ? std::optional(Field{field.key, *std::move(json), true}) : std::nullopt;
}

// Its JSON, or nullopt for any other value, such as [deleted].
std::optional<std::string> PrintedList(Value value) {
  // Without a quote or ", " a pair of round brackets may be an accountant's minus sign.
  const bool may_be =
      !value.is_json &&
      (value.text.starts_with('[') ||
       ((value.text.starts_with('(') || value.text.starts_with('{')) &&
        (value.text.find_first_of("'\"") != std::string_view::npos || value.text.contains(", "))));
  const std::optional<std::string> json = may_be ? PrintedAsJson(value.text) : std::nullopt;
  const bool is_check_box = json == "[]" && value.text != "[]";
  return json && json->starts_with('[') && !is_check_box ? json : std::nullopt;
}

// Stands for every position in a list. No name holds a dot.
StoredHash AnyPosition(StoredHash list) { return Extend(list, "."); }

}  // namespace

// Returns whether it went through each item of a list.
bool FieldPaths::Follow(std::span<const Field> members, std::string_view path,
                        std::vector<Field>& found) {
  if (const auto whole = std::ranges::find(members, path, &Field::key); whole != members.end()) {
    found.push_back({{}, whole->value, whole->is_json});
    return false;
  }
  bool branched = false;
  for (const Field& stored : members) {
    if (!path.starts_with(stored.key) || path[stored.key.size()] != '.') continue;
    const std::optional<Field> printed = Unprinted(stored);
    const Field& member = printed ? *printed : stored;
    const std::string_view rest = path.substr(member.key.size() + 1);
    const size_t before = found.size();
    if (IsObject(member) || (IsList(member) && IsNumber(FirstName(rest)))) {
      branched |= Follow(parser_.Children(member.value), rest, found);
    }
    if (!IsList(member) || found.size() > before) continue;
    ForEachItem({member.value, true}, [&](Value item) {
      if (item.is_json && item.text.starts_with('{'))
        Follow(parser_.Children(item.text), rest, found);
    });
    branched |= found.size() > before;
  }
  return branched;
}

std::optional<Field> FieldPaths::Find(std::span<const Field> fields, std::string_view key) {
  std::vector<Field> found;
  const bool branched = Follow(fields, key, found);
  if (found.empty()) return std::nullopt;
  if (found.size() == 1 && !branched) return std::move(found[0]);
  Field list{.is_json = true};
  for (const Field& item : found) {
    list.value += list.value.empty() ? '[' : ',';
    item.is_json ? void(list.value += item.value) : AppendJsonString(item.value, list.value);
  }
  list.value += ']';
  return list;
}

void FieldPaths::ForEachItem(Value value, absl::FunctionRef<void(Value)> visit) {
  if (value.is_json && value.text.starts_with('[')) {
    const std::vector<Field> items = parser_.Children(value.text);
    for (const Field& item : items) ForEachItem({item.value, item.is_json}, visit);
    // One that is too long to take apart must not pass for an empty list.
    if (items.empty() && value.text != "[]") visit({"{}", true});
  } else if (!value.is_json || value.text != "null") {
    visit(value);
  }
}

void FieldPaths::ForEachNestedPath(const Field& field, StoredHash path,
                                   absl::FunctionRef<void(StoredHash)> visit) {
  if (const std::optional<Field> printed = Unprinted(field))
    return ForEachNestedPath(*printed, path, visit);
  visit(path);
  if (IsList(field)) visit(AnyPosition(path));
  if (!field.is_json || !field.value.contains('{')) return;
  for (const Field& child : parser_.Children(field.value)) {
    ForEachNestedPath(child, IsList(field) ? path : ExtendByEach(path, child.key), visit);
  }
}

void FieldPaths::ForEachPath(const Document& document, uint64_t seed,
                             absl::FunctionRef<void(StoredHash)> visit) {
  if (document.title) visit(Extend({0, seed}, "title"));
  if (document.label) visit(Extend({0, seed}, "label"));
  for (const Field& field : document.fields) {
    ForEachNestedPath(field, ExtendByEach({0, seed}, field.key), visit);
  }
}

bool FieldPaths::ForEachStoredItem(Value stored, bool may_print,
                                   absl::FunctionRef<void(Value)> visit) {
  const std::optional<std::string> printed = may_print ? PrintedList(stored) : std::nullopt;
  const Value value = printed ? Value{*printed, true} : stored;
  ForEachItem(value, visit);
  return value.is_json && value.text.starts_with('[');
}

absl::StatusOr<bool> WasEverHeld(std::string_view key, uint64_t seed, HasHash has) {
  // A number may be a name or a position, so several paths may lead on.
  std::set<StoredHash> paths = {{0, seed}};
  for (;; key.remove_prefix(FirstName(key).size() + 1)) {
    const std::string_view name = FirstName(key);
    const bool is_last = name.size() == key.size();
    std::set<StoredHash> longer;
    for (const StoredHash path : paths) {
      bool is_name = true;  // a name with dots in it leaves no hash for its first parts
      if (is_last || IsNumber(name)) {
        ASSIGN_OR_RETURN(is_name, has(Extend(path, name)));
      }
      ASSIGN_OR_RETURN(const bool is_position, IsNumber(name) ? has(AnyPosition(path)) : false);
      if (is_last && (is_name || is_position)) return true;
      if (is_name || !is_position) longer.insert(Extend(path, name));
      if (is_position) longer.insert(path);
    }
    if (is_last) return false;
    paths = std::move(longer);
  }
}

}  // namespace docsim
