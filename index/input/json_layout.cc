#include "index/input/json_layout.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/hash_table.h"
#include "base/quote.h"
#include "docsim/input.h"
#include "docsim/json.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/input/column_plan.h"
#include "index/input/json_parser.h"

namespace docsim {
namespace {

constexpr int kDeepestRecords = 4;
constexpr size_t kItemsTried = 20;
constexpr std::string_view kUsualListNames[] = {"data",  "entries", "items",
                                                "posts", "records", "results"};

// Without the limit on the keys of a record, since these may be ids.
std::vector<Field> MembersOfJson(std::string_view json) {
  return JsonParser(JsonParser::Keys::kMany).Children(json);
}

std::vector<std::string> KeysOf(const std::vector<Field>& members) {
  std::vector<std::string> keys;
  keys.reserve(members.size());
  for (const Field& member : members) keys.push_back(member.key);
  return keys;
}

// Null if it has none.
const Field* TextMember(const std::vector<Field>& members, const Columns& wanted) {
  const absl::StatusOr<ColumnPlan> plan = PlanColumns(KeysOf(members), wanted, /*is_table=*/true);
  return plan.ok() && plan->text[0].path.empty() ? &members[plan->text[0].column] : nullptr;
}

bool HasTextColumn(const std::vector<Field>& members, const Columns& wanted) {
  return CountRoles(KeysOf(members), wanted) > 0;
}

bool AreRecords(const std::vector<Field>& items, const Columns& wanted) {
  return std::ranges::any_of(
      std::span(items).first(std::min(items.size(), kItemsTried)), [&](const Field& item) {
        return IsObject(item) && HasTextColumn(MembersOfJson(item.value), wanted);
      });
}

// A key such as "overview" may be an id, if what it holds has a text column as the rest do.
bool AreKeyedRecords(const std::vector<Field>& members, const Columns& wanted) {
  if (!std::ranges::all_of(members, IsObject)) return false;
  if (!HasTextColumn(members, wanted)) return AreRecords(members, wanted);
  const Field* const text = TextMember(members, wanted);
  return text != nullptr && members.size() > 1 && AreRecords({*text}, wanted) &&
         AreRecords({text == &members[0] ? members[1] : members[0]}, wanted);
}

bool IsNumbered(const std::vector<Field>& members) {
  return std::ranges::all_of(members, [](const Field& one) { return IsJsonNumber(one.key); });
}

// Whether each is as long as the text: all lists, or all objects as pandas writes them.
bool AreColumns(const std::vector<Field>& members, const Columns& wanted) {
  const Field* const text = TextMember(members, wanted);
  if (text == nullptr || !(IsObject(*text) || (IsList(*text) && members.size() > 1))) return false;
  const std::vector<Field> rows = MembersOfJson(text->value);
  if (IsList(*text) ? rows.size() < 2 : members.size() == 1 && (rows.empty() || rows[0].key != "0"))
    return false;
  return std::ranges::all_of(members, [&](const Field& column) {
    return column.is_json && column.value[0] == text->value[0] &&
           MembersOfJson(column.value).size() == rows.size();
  });
}

void CollectPaths(const std::vector<Field>& members, const std::string& prefix, int depth,
                  const Columns& wanted, std::vector<std::string>& paths) {
  for (const Field& member : members) {
    if (!IsList(member) && !IsObject(member)) continue;
    const std::vector<Field> inner = MembersOfJson(member.value);
    if (member.key == "errors" || member.key == "warnings") continue;
    // Under such a name they are the records, even if their text column has yet to be named.
    const bool is_named_so = std::ranges::contains(kUsualListNames, member.key) &&
                             std::ranges::all_of(inner, IsObject) && !inner.empty();
    if (IsList(member) ? is_named_so || AreRecords(inner, wanted)
                       : inner.size() > 1 && AreKeyedRecords(inner, wanted)) {
      paths.push_back(prefix + member.key);
    } else if (IsObject(member) && depth < kDeepestRecords) {
      CollectPaths(inner, prefix + member.key + ".", depth + 1, wanted, paths);
    }
  }
}

OptionName RecordsOption(std::string path) { return {"records", std::move(path)}; }

std::string AsObject(const std::vector<Field>& members) {
  std::string json = "{";
  for (const Field& member : members) {
    if (json.size() > 1) json += ',';
    AppendJsonMember(member, json);
  }
  return json += '}';
}

}  // namespace

absl::StatusOr<std::string> FindRecords(std::string_view object, const Columns& wanted) {
  const std::vector<Field> members = MembersOfJson(object);
  const Message one("Pass ", RecordsOption(kRecordsItself), " for one document.");
  if (members.size() > 1 && AreKeyedRecords(members, wanted)) return kRecordsSpread;
  if (AreColumns(members, wanted)) {
    if (IsObject(members[0]) && IsNumbered(MembersOfJson(members[0].value))) return kRecordsSpread;
    return MakeError(absl::StatusCode::kFailedPrecondition,
                     "this object could be a table that is stored by columns, or one document in "
                     "parts. For a document from each row, pass ",
                     RecordsOption(kRecordsSpread), ". ", one);
  }
  std::vector<std::string> paths;
  CollectPaths(members, "", 1, wanted, paths);
  if (paths.empty()) return kRecordsItself;
  const bool has_own = HasTextColumn(members, wanted);
  if (paths.size() == 1 && !has_own) return paths[0];
  Message ways(RecordsOption(Printable(paths[0])));
  for (size_t i = 1; i < std::min(paths.size(), kItemsTried); ++i)
    ways = Message(ways, " or ", RecordsOption(Printable(paths[i])));
  if (!has_own)
    return MakeError(absl::StatusCode::kFailedPrecondition,
                     "this object holds several lists of records. Choose one with ", ways, ".");
  return MakeError(absl::StatusCode::kFailedPrecondition,
                   "this object has a text of its own, and also holds records. For those, pass ",
                   ways, ". ", one, " Or name the column that only one of them has with ",
                   OptionName{"text"}, ".");
}

bool IsSpread(std::string_view object, const Columns& wanted) {
  const std::vector<Field> members = MembersOfJson(object);
  return AreKeyedRecords(members, wanted) || AreColumns(members, wanted);
}

absl::StatusOr<std::vector<std::string>> SpreadRecords(std::string_view object,
                                                       const Columns& wanted) {
  JsonParser parser(JsonParser::Keys::kMany);
  RETURN_IF_ERROR(parser.ParseCopy(object).status());
  const std::vector<Field> members = parser.Children(object);
  std::vector<std::string> records;
  if (!HasTextColumn(members, wanted) || AreKeyedRecords(members, wanted)) {
    for (const Field& member : members) {
      std::vector<Field> record;
      if (IsObject(member)) {
        record = parser.Children(member.value);
      } else {
        record.push_back({"text", member.value, member.is_json});
      }
      if (!wanted.id && !FindIdColumn(KeysOf(record), wanted, /*is_table=*/true))
        record.push_back({"id", member.key});
      records.push_back(AsObject(record));
    }
    return records;
  }
  std::vector<std::vector<Field>> rows;
  HashMap<std::string, size_t> row_of;
  bool is_counted = true;  // from 0, so that the keys say nothing
  for (const Field& column : members) {
    if (!IsList(column) && !IsObject(column)) continue;
    for (Field& cell : parser.Children(column.value)) {
      const auto [row, is_new] = row_of.try_emplace(cell.key, rows.size());
      if (is_new) is_counted &= cell.key == std::to_string(rows.size());
      (is_new ? rows.emplace_back() : rows[row->second])
          .push_back({column.key, std::move(cell.value), cell.is_json});
    }
  }
  const bool needs_ids =
      !is_counted && !wanted.id && !FindIdColumn(KeysOf(members), wanted, /*is_table=*/true);
  for (const auto& [key, row] : row_of) {
    if (rows[row].size() != members.size())
      return MakeError(absl::StatusCode::kFailedPrecondition, "not every column has the row ",
                       Quoted(key), ".");
    if (needs_ids) rows[row].push_back({"id", key});
  }
  records.reserve(rows.size());
  for (const std::vector<Field>& row : rows) records.push_back(AsObject(row));
  return records;
}

absl::StatusOr<bool> HoldsRecords(std::string_view object, const InputOptions& options) {
  const absl::StatusOr<std::string> place =
      options.records ? *options.records : FindRecords(object, options.columns);
  if (!place.ok()) return BadArgument(place.status());
  return *place != kRecordsItself;
}

}  // namespace docsim
