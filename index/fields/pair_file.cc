#include "index/fields/pair_file.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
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
  return std::ranges::contains(words, word);
}

// Whether the cell says that its row is a pair; nullopt if it says neither.
std::optional<bool> VerdictOf(const Field& cell) {
  const Scalar value = Scalar::Of(cell.value);
  if (value.is_number) return value.number > 0;
  const std::string word = FoldName(cell.value);
  if (IsOneOf(word, {"true", "t", "yes", "y"})) return true;
  return IsOneOf(word, {"false", "f", "no", "n"}) ? std::optional(false) : std::nullopt;
}

constexpr std::pair<std::string_view, std::string_view> kPairNames[] = {
    {"id", "relevant"}, {"group", "id"},          {"a", "b"},         {"left", "right"},
    {"id1", "id2"},     {"qid1", "qid2"},         {"id", "neighbor"}, {"id", "similar_to"},
    {"id", "match.id"}, {"query-id", "corpus-id"}};

// Moves the two columns of ids to the front. Among several, only names tell: any may hold numbers.
absl::Status PutPairFirst(PairRow& row) {
  const auto find = [&](std::string_view name) {
    return std::ranges::find(row, name, &Field::key);
  };
  for (const auto& [first, second] : kPairNames) {
    if (find(first) == row.end() || find(second) == row.end()) continue;
    std::iter_swap(row.begin(), find(first));
    std::iter_swap(row.begin() + 1, find(second));
    return absl::OkStatus();
  }
  if (row.size() == 2) return absl::OkStatus();
  return BadArgument(
      R"(a pair needs two columns. Among more, name them "a" and "b", or "id" and "relevant", on the first line)");
}

bool IsVerdictColumn(const Field& cell) {
  return IsOneOf(cell.key, {"score", "grade", "relevance", "label", "match", "is_match",
                            "duplicate", "is_duplicate"});
}

// Whether the cells beside the ids let their row count.
absl::StatusOr<bool> Confirms(std::span<const Field> cells) {
  bool counts = true;
  for (const Field& cell : cells) {
    const std::optional<bool> verdict = VerdictOf(cell);
    if (IsVerdictColumn(cell) && !verdict)
      return BadArgument("the column ", Quoted(cell.key), " needs a number, yes or no, not ",
                         Quoted(cell.value));
    if (!IsVerdictColumn(cell) && !verdict.value_or(true)) {
      return BadArgument("the column ", Quoted(cell.key), " holds ", Quoted(cell.value),
                         R"(. If that means no pair, name the column "match"; else leave it out)");
    }
    counts &= verdict.value_or(true);
  }
  return counts;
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
      while (row.size() > (names.empty() ? 2 : names.size()) && row.back().value.empty())
        row.pop_back();
      if (!names.empty() && row.size() > names.size())
        return BadArgument("line ", line, " has more cells than the header");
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
  // Names have no digits, but for those such as doc2, and pandas' 0 and 1. Ids that are gone do.
  bool IsHeader(const PairRow& row) const {
    if (row.size() >= 2 && row[row.size() - 2].value == "0" && row.back().value == "1")
      return row.size() == 2 ? !is_id_("0") || !is_id_("1") : row[0].value.empty();
    const auto holds = [&](std::string_view name) {
      return std::ranges::contains(row, name, &Field::value);
    };
    for (const auto& [first, second] : kPairNames) {
      if (holds(first) && holds(second))
        return !is_id_(std::string(first)) || !is_id_(std::string(second));
    }
    return std::ranges::all_of(row, [&](const Field& cell) {
      const std::string name = FoldName(cell.value);
      const std::string stem =
          name.substr(0, name.size() - (name.ends_with('1') || name.ends_with('2')));
      const bool has_digits = std::ranges::any_of(stem, absl::ascii_isdigit) ||
                              (stem != name && (stem.empty() || stem.ends_with('-')));
      return !is_id_(cell.value) && (!has_digits || name == "unnamed: 0");
    });
  }

  absl::Status TakeJson(const std::string& json, bool may_hold_rows) {
    if (!parser_.ParseCopy(json).ok())
      return BadArgument(Quoted(json), " is no JSON object or list");
    PairRow row = parser_.Children(json);
    if (row.empty()) return absl::OkStatus();
    if (may_hold_rows && Trimmed(json).starts_with('[') && (IsList(row[0]) || IsObject(row[0]))) {
      for (const Field& item : row) RETURN_IF_ERROR(TakeJson(item.value, /*may_hold_rows=*/false));
    } else if (may_hold_rows && Trimmed(json).starts_with('{') &&
               !std::ranges::contains(row, "relevant", &Field::key) &&
               std::ranges::any_of(row, is_id_, &Field::key)) {
      for (const Field& member : row) Link({member.key}, IdsIn(member), /*both_ways=*/false);
    } else {
      for (Field& cell : row) cell.key = FoldName(cell.key);
      return Take(std::move(row));
    }
    return absl::OkStatus();
  }

  absl::Status Take(PairRow row) {
    std::erase_if(row, [](const Field& cell) {
      return IsOneOf(cell.key, {"", "unnamed: 0"});
    });  // pandas' index
    if (const auto group = std::ranges::find(row, "ids", &Field::key); group != row.end()) {
      std::iter_swap(row.begin(), group);
      ASSIGN_OR_RETURN(const bool is_group, Confirms(std::span(row).subspan(1)));
      if (is_group) Link(IdsIn(row[0]), IdsIn(row[0]), /*both_ways=*/false);
      return absl::OkStatus();
    }
    RETURN_IF_ERROR(PutPairFirst(row));
    const std::vector<std::string> first = IdsIn(row[0]);
    const std::vector<std::string> second = IdsIn(row[1]);
    if (first.size() > 1)
      return BadArgument(Quoted(row[0].key), " holds several ids. Give each a row");
    if (first.empty() || second.empty()) return absl::OkStatus();
    const bool has_direction = row[1].key == "relevant";
    if (has_direction && IsOneOf(row[1].value, {"0", "1"}) &&
        std::any_of(row.begin() + 2, row.end(), [&](const Field& cell) {
          return !IsVerdictColumn(cell) && is_id_(cell.value);
        }))
      return BadArgument(
          R"("relevant" must hold ids. If it says yes or no, name the columns "a", "b" and "match")");
    ASSIGN_OR_RETURN(const bool is_pair, Confirms(std::span(row).subspan(2)));
    if (!is_pair) return absl::OkStatus();
    if (row[0].key != "group" || !has_one_side_) {
      Link(first, second, has_one_side_ && !has_direction);
      return absl::OkStatus();
    }
    std::vector<std::string>& members = groups_[first[0]];
    Link(second, members, /*both_ways=*/true);
    members.append_range(second);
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
