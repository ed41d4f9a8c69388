#include "index/fields/pair_file.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/quote.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/fields/field_paths.h"
#include "index/fields/printed_value.h"
#include "index/fields/scalar.h"
#include "index/input/column_plan.h"
#include "index/input/csv_header.h"
#include "index/input/csv_row.h"
#include "index/input/input_buffer.h"
#include "index/input/input_file.h"
#include "index/input/json_parser.h"

namespace docsim {
namespace {

using IsId = absl::FunctionRef<bool(const std::string&)>;
using PairRow = std::vector<Field>;  // with folded names, or numbers for none

bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

bool SaysNo(const Field& cell) {
  const Scalar value = Scalar::Of(cell.value);
  return (value.is_number && value.number <= 0) || (value.is_truth && !value.truth) ||
         IsOneOf(FoldName(cell.value), {"no", "n"});
}

class PairReader {
 public:
  PairReader(bool has_one_side, IsId is_id) : has_one_side_(has_one_side), is_id_(is_id) {}

  absl::Status ReadTable(std::string_view content) {
    InputBuffer input = BufferOf(std::string(content));
    const CsvHeader header = SupposeHeader(input, ',', {});
    std::vector<std::string> names;
    CsvRow cells;
    for (bool is_first = true; input.ConsumeWhile("\r\n"), input.At(0) >= 0;) {
      const uint64_t line = input.line();
      if (!cells.Parse(input, 0, header.dialect).ok())
        return BadArgument("line ", line, " has a stray quote");
      PairRow row;
      for (const Value& cell : cells.cells()) {
        row.push_back({row.size() < names.size() ? names[row.size()] : std::to_string(row.size()),
                       std::string(Trimmed(cell.text))});
      }
      input.Consume(cells.end());
      if (std::ranges::all_of(row, &std::string::empty, &Field::value)) continue;
      if (std::exchange(is_first, false) && IsHeader(row)) {
        for (const Field& cell : row) names.push_back(FoldName(cell.value));
      } else if (const absl::Status status = Take(std::move(row)); !status.ok()) {
        return At(absl::StrCat("line ", line), status);
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadJson(std::string_view content) {
    std::vector<std::string> values = {std::string(content)};
    if (!parser_.ParseCopy(content).ok())
      values = absl::StrSplit(std::string(content), '\n', absl::SkipWhitespace());
    for (const std::string& value : values)
      RETURN_IF_ERROR(TakeJson(value, /*may_hold_rows=*/values.size() == 1));
    return absl::OkStatus();
  }

  KnownPairs& pairs() { return pairs_; }

 private:
  // Names have no digits, but for those such as id2, and pandas' 0 and 1. Ids that are gone do.
  bool IsHeader(const PairRow& row) const {
    if (row.size() >= 2 && row[row.size() - 2].value == "0" && row.back().value == "1" &&
        (row.size() == 2 || row[0].value.empty()))
      return row.size() > 2 || !is_id_("0") || !is_id_("1");
    const auto is_name = [&](const Field& cell) {
      return std::ranges::none_of(cell.value, absl::ascii_isdigit) ||
             absl::StrContains(FoldName(cell.value), "id");
    };
    return std::ranges::all_of(row, is_name) &&
           !std::ranges::all_of(std::span(row).first(std::min<size_t>(2, row.size())), is_id_,
                                &Field::value);
  }

  absl::Status TakeJson(const std::string& json, bool may_hold_rows) {
    if (!parser_.ParseCopy(json).ok())
      return BadArgument(Quoted(json), " is no JSON object or list");
    PairRow row = parser_.Children(json);
    if (row.empty()) return absl::OkStatus();
    if (may_hold_rows && Trimmed(json).starts_with('[') && (IsList(row[0]) || IsObject(row[0]))) {
      for (const Field& item : row) RETURN_IF_ERROR(TakeJson(item.value, /*may_hold_rows=*/false));
    } else if (may_hold_rows && Trimmed(json).starts_with('{') &&
               std::ranges::count(row, "relevant", &Field::key) == 0 &&
               std::ranges::any_of(row, is_id_, &Field::key)) {
      for (const Field& member : row) Link({member.key}, IdsIn(member), /*both_ways=*/false);
    } else {
      for (Field& cell : row) cell.key = FoldName(cell.key);
      return Take(std::move(row));
    }
    return absl::OkStatus();
  }

  absl::Status Take(PairRow row) {
    const auto take = [&](std::string_view name) -> std::optional<Field> {
      const auto found = std::ranges::find(row, name, &Field::key);
      if (found == row.end()) return std::nullopt;
      Field cell = std::move(*found);
      row.erase(found);
      return cell;
    };
    if (has_one_side_ && std::ranges::count(row, "group", &Field::key) > 0 &&
        std::ranges::count(row, "id", &Field::key) > 0) {
      std::vector<std::string>& group = groups_[take("group").value().value];
      const std::vector<std::string> ids = IdsIn(take("id").value());
      Link(ids, group, /*both_ways=*/true);
      group.insert(group.end(), ids.begin(), ids.end());
      return absl::OkStatus();
    }
    if (const std::optional<Field> group = take("ids")) {
      Link(IdsIn(*group), IdsIn(*group), /*both_ways=*/false);
      return absl::OkStatus();
    }
    for (const char* name : {"", "unnamed: 0", "record", "rank"}) take(name);  // they number rows
    bool is_denied = false;
    for (const char* name : {"score", "grade", "relevance", "label", "match", "is_match",
                             "duplicate", "is_duplicate"}) {
      if (row.size() > 2) is_denied |= SaysNo(take(name).value_or(Field()));
    }
    const bool has_direction = std::ranges::count(row, "relevant", &Field::key) > 0;
    const std::optional<Field> named =
        std::ranges::count(row, "id", &Field::key) > 0 && has_direction ? take("id") : std::nullopt;
    const std::optional<Field> relevant = take("relevant");
    if (named) row.insert(row.begin(), *named);
    if (relevant && !row.empty()) row.insert(row.begin() + 1, *relevant);
    if (row.size() < 2)
      return BadArgument("a pair needs two columns, such as \"id\" and \"relevant\"");
    if (const auto doubt = std::find_if(row.begin() + 2, row.end(), SaysNo); doubt != row.end()) {
      return BadArgument("the column ", Quoted(doubt->key), " holds ", Quoted(doubt->value),
                         ". If that means no pair, name the column \"match\"; else leave it out");
    }
    if (!is_denied) Link(IdsIn(row[0]), IdsIn(row[1]), has_one_side_ && !has_direction);
    return absl::OkStatus();
  }

  std::vector<std::string> IdsIn(const Field& cell) {
    const std::optional<std::string> printed =
        cell.is_json || is_id_(cell.value) ? std::nullopt : PrintedAsJson(cell.value);
    std::vector<std::string> ids;
    paths_.ForEachItem(printed ? Value{*printed, true} : Value{cell.value, cell.is_json},
                       [&](Value item) {
                         std::string id(item.text);
                         // A column with a gap turns 7 into 7.0.
                         if (id.ends_with(".0") && Scalar::Of(id).is_number && !is_id_(id))
                           id.resize(id.size() - 2);
                         if (!id.empty()) ids.push_back(std::move(id));
                       });
    return ids;
  }

  void Link(const std::vector<std::string>& queries, const std::vector<std::string>& hits,
            bool both_ways) {
    for (const std::string& query : queries) pairs_[query].insert(hits.begin(), hits.end());
    if (both_ways) Link(hits, queries, /*both_ways=*/false);
  }

  bool has_one_side_;
  IsId is_id_;
  JsonParser parser_{JsonParser::Keys::kMany};
  FieldPaths paths_;
  std::map<std::string, std::vector<std::string>> groups_;
  KnownPairs pairs_;
};

}  // namespace

absl::StatusOr<KnownPairs> ReadPairs(std::string_view content, bool has_one_side, IsId is_id) {
  PairReader reader(has_one_side, is_id);
  const bool is_json = Trimmed(content).starts_with('{') || Trimmed(content).starts_with('[');
  RETURN_IF_ERROR(is_json ? reader.ReadJson(content) : reader.ReadTable(content));
  return std::move(reader.pairs());
}

}  // namespace docsim
