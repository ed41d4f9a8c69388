#include <algorithm>
#include <charconv>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/hash.h"
#include "base/quote.h"
#include "base/utf8.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "index/input/column_plan.h"
#include "index/input/html.h"
#include "index/input/json_parser.h"
#include "index/input/occurrences.h"
#include "index/input/record_errors.h"

namespace docsim {
namespace {

bool IsNull(const Value& value) { return value.is_json && value.text == "null"; }

bool IsNested(const Value& value) {
  return value.is_json && (value.text.starts_with('{') || value.text.starts_with('['));
}

absl::Status NestedError(const char* role, const ColumnRef& column) {
  return BadArgument(Quoted(column.name), " holds nested JSON. Name a value inside it, as in ",
                     OptionName{role}, " ", Quoted(column.name + ".KEY"), ".");
}

// As an id, title or label.
std::string Spelling(const Value& value) {
  return std::string(value.text.substr(
      0, value.text.size() - (value.is_float && value.text.ends_with(".0") ? 2 : 0)));
}

absl::StatusOr<std::string> IdFrom(const Value& value, const ColumnRef& column) {
  if (IsNested(value)) return NestedError("id", column);
  double number = 0;
  if (value.is_float) std::from_chars(value.text.begin(), value.text.end(), number);
  if (std::abs(number) < 0x1p53) return Spelling(value);
  return absl::InvalidArgumentError(absl::StrCat(
      "the id ", std::string(value.text),
      " is a floating-point number too large to have kept its digits. Read the column as text"));
}

// A sum over the values that are there, so that a record has the same hash whatever its format and
// the order of its columns.
absl::uint128 HashRecord(std::span<const std::string> names, std::span<const Value> values) {
  absl::uint128 sum = 0;
  for (size_t i = 0; i < names.size(); ++i) {
    if (values[i].text.empty() || IsNull(values[i])) continue;
    sum += Hash128(values[i].text, absl::Uint128Low64(Hash128(names[i])));
  }
  return sum;
}

}  // namespace

class RecordMapper::Impl {
 public:
  Impl(Columns wanted, Assignments set) : wanted_(std::move(wanted)), set_(std::move(set)) {}

  absl::Status SetHeader(std::span<const std::string> names) {
    names_.clear();
    for (const std::string& name : names) names_.emplace_back(absl::StripAsciiWhitespace(name));
    if (absl::Status status = Plan(true); !status.ok()) return AsFatal(status);
    for (const std::string& name : AllNames(wanted_)) {
      if (CountRoles(names_, {.text = {name}}) > 0) continue;
      return AsFatal(MissingColumnError(name, names_));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Document> MapRow(std::span<const Value> cells) {
    if (!plan_ || !is_table_ || cells.size() != names_.size()) {
      return absl::InvalidArgumentError("the row does not have a cell for each column");
    }
    absl::StatusOr<Document> document = Map(*plan_, cells);
    if (document.ok()) return document;
    return WithId(document.status(), cells);
  }

  absl::StatusOr<Document> MapObject(std::span<const Member> members) {
    absl::StatusOr<Document> document = MapMembers(members);
    if (document.ok()) return document;
    values_.clear();
    for (const Member& member : members) values_.push_back(member.value);
    absl::Status error = WithId(document.status(), values_);
    if (plan_ || CountRoles(names_, wanted_) > 0) return error;
    const std::optional<std::string> id = IdOfBadRecord(error);
    absl::Status advised = BadArgument(error, " If only some records lack it, pass ", SkipBad(),
                                       "; if the records lie within, ", OptionName{"records"}, ".");
    if (!id) return advised;
    absl::Status named = At("the record " + Quoted(*id), advised);
    SetRecordId(*id, named);
    return named;
  }

  absl::StatusOr<Document> MapPage(const Document& page, std::span<const Member> front_matter) {
    plan_.reset();
    is_table_ = false;
    names_.clear();
    values_.clear();
    for (const Member& member : front_matter) {
      const std::string folded = FoldName(member.key);
      const bool is_taken = folded == "text" || (folded == "id" && !wanted_.id);
      names_.push_back(std::string(member.key) + (is_taken ? "_2" : ""));
      values_.push_back(member.value);
    }
    names_.emplace_back("text");
    values_.push_back({page.text});
    Columns wanted = wanted_;
    const bool has_wanted_text =
        !wanted.text.empty() && CountRoles(names_, {.text = wanted.text}) > 0;
    if (!has_wanted_text) wanted.text = {"text"};
    ASSIGN_OR_RETURN(ColumnPlan plan, PlanColumns(names_, wanted, /*is_table=*/true));
    std::erase_if(plan.fields,
                  [&](const ColumnRef& field) { return field.column == front_matter.size(); });
    const size_t used_texts = used.text.size();
    absl::StatusOr<Document> document = Map(plan, values_, &page);
    if (!has_wanted_text) used.text.resize(used_texts);
    has_pages_ = true;
    return document;
  }

  // Twins are told apart by how many came before. Half of the hash is enough to count those by: a
  // collision would only skip a number.
  void GiveId(Document& document, absl::uint128 hash, uint64_t twins_before) {
    document.id = ToHex(Hash128(ToHex(hash), twins_before));
    document.assigned_without_id.emplace();
    for (const auto& [key, value] : set_) document.assigned_without_id->push_back(key);
  }

  void ApplySet(Document& document) const {
    for (const auto& assignment : set_) {
      const std::string& key = assignment.first;
      if (key == "label") {
        document.label = assignment.second;
        continue;
      }
      std::erase_if(document.fields, [&](const Field& field) { return field.key == key; });
      document.fields.push_back({key, assignment.second});
    }
  }

  absl::Status Finish() const {
    if (!mapped_any_) {
      return last_plan_error_.ok() || is_stream ? absl::OkStatus() : AsFatal(last_plan_error_);
    }
    const std::vector<std::string> found = AllNames(used);
    for (const std::string& name : AllNames(wanted_)) {
      const auto same = [&](const std::string& other) { return FoldName(other) == FoldName(name); };
      if (std::none_of(found.begin(), found.end(), same)) {
        const absl::Status missing = MissingColumnError(name, names_);
        if (!has_pages_) return AsFatal(missing);
        return AsFatal(BadArgument(
            missing, " A text file is one document; if it holds a table or JSON, say so with ",
            OptionName{"format"}, "."));
      }
    }
    return absl::OkStatus();
  }

  Columns used;
  Occurrences occurrences;
  bool is_stream = false;

 private:
  absl::StatusOr<Document> MapMembers(std::span<const Member> members) {
    const auto same_key = [](const Member& a, const std::string& b) { return a.key == b; };
    if (!plan_ || is_table_ ||
        !std::equal(members.begin(), members.end(), names_.begin(), names_.end(), same_key)) {
      names_.clear();
      for (const Member& member : members) names_.emplace_back(member.key);
      last_plan_error_ = Plan(false);
      RETURN_IF_ERROR(last_plan_error_);
    }
    values_.clear();
    for (const Member& member : members) values_.push_back(member.value);
    return Map(*plan_, values_);
  }

  // Tells whoever refuses the record which one it was.
  absl::Status WithId(absl::Status error, std::span<const Value> values) {
    const std::optional<ColumnRef> column = FindIdColumn(names_, wanted_, is_table_);
    const std::optional<Value> id = Role(column, values, used.id);
    if (id && !IsNested(*id) && !id->text.empty()) SetRecordId(Spelling(*id), error);
    return error;
  }

  absl::Status Plan(bool is_table) {
    plan_.reset();
    is_table_ = is_table;
    ASSIGN_OR_RETURN(plan_, PlanColumns(names_, wanted_, is_table));
    return absl::OkStatus();
  }

  // Nullopt if a path leads nowhere. The result lasts until the next call.
  std::optional<Value> Get(const ColumnRef& column, std::span<const Value> values) {
    if (column.path.empty()) return values[column.column];
    if (!IsNested(values[column.column])) return std::nullopt;
    return nested_.Find(values[column.column].text, column.path);
  }

  // The value of a role other than the text.
  std::optional<Value> Role(const std::optional<ColumnRef>& column, std::span<const Value> values,
                            std::optional<std::string>& used_name) {
    if (!column) return std::nullopt;
    const std::optional<Value> value = Get(*column, values);
    if (value && !used_name) used_name = column->name;
    if (!value || IsNull(*value) || (is_table_ && value->text.empty())) return std::nullopt;
    return value;
  }

  absl::StatusOr<std::string> Text(const ColumnPlan& plan, std::span<const Value> values) {
    std::string text;
    const auto append = [&](const ColumnRef& column, const Value& part) -> absl::Status {
      if (IsNull(part)) return absl::OkStatus();
      std::string more(part.text);
      RETURN_IF_ERROR(ReduceHtml(plan, column, more));
      if (text.empty()) {
        text = std::move(more);
      } else if (!more.empty()) {
        text.append(1, '\n').append(more);
      }
      return absl::OkStatus();
    };
    bool found = false;
    for (const ColumnRef& column : plan.text) {
      const std::optional<Value> value = Get(column, values);
      found |= value || IsNull(values[column.column]);
      if (!value) continue;
      if (std::count(used.text.begin(), used.text.end(), column.name) == 0) {
        used.text.push_back(column.name);
      }
      if (!IsNested(*value)) {
        RETURN_IF_ERROR(append(column, *value));
        continue;
      }
      if (value->text.starts_with('{')) return NestedError("text", column);
      ASSIGN_OR_RETURN(const std::span<const Member> paragraphs, nested_.ParseCopy(value->text));
      for (const Member& paragraph : paragraphs) {
        if (IsNested(paragraph.value)) return NestedError("text", column);
        RETURN_IF_ERROR(append(column, paragraph.value));
      }
    }
    if (!found) return MissingColumnError(plan.text.front().name, names_);
    return text;
  }

  // Leaves `value` as it is unless its column holds HTML.
  absl::Status ReduceHtml(const ColumnPlan& plan, const ColumnRef& column, std::string& value) {
    const auto html = std::ranges::find_if(plan.html, [&](const ColumnRef& one) {
      return one.column == column.column && one.path == column.path;
    });
    if (html == plan.html.end()) return absl::OkStatus();
    if (!std::ranges::contains(used.html, html->name)) used.html.push_back(html->name);
    ASSIGN_OR_RETURN(value, TextOfHtmlValue(value));
    return absl::OkStatus();
  }

  // What the record lacks comes from `page`, if there is one.
  absl::StatusOr<Document> Map(const ColumnPlan& plan, std::span<const Value> values,
                               const Document* page = nullptr) {
    Document document;
    if (page != nullptr) document = {.title = page->title, .label = page->label};
    ASSIGN_OR_RETURN(document.text, Text(plan, values));
    if (const std::optional<Value> id = Role(plan.id, values, used.id)) {
      ASSIGN_OR_RETURN(document.id, IdFrom(*id, *plan.id));
    }
    if (const std::optional<Value> title = Role(plan.title, values, used.title)) {
      document.title = Spelling(*title);
      RETURN_IF_ERROR(ReduceHtml(plan, *plan.title, *document.title));
    }
    if (const std::optional<Value> label = Role(plan.label, values, used.label)) {
      document.label = Spelling(*label);
      RETURN_IF_ERROR(ReduceHtml(plan, *plan.label, *document.label));
    }
    document.fields.reserve(plan.fields.size());
    for (const ColumnRef& field : plan.fields) {
      const Value& value = values[field.column];
      const bool filler = is_table_ && value.text.empty() && names_[field.column].empty();
      if (IsNull(value) || filler) continue;
      document.fields.push_back({field.name, std::string(value.text), value.is_json});
      if (!value.is_json) RETURN_IF_ERROR(ReduceHtml(plan, field, document.fields.back().value));
    }
    if (document.id.empty() && page != nullptr)
      std::tie(document.id, document.origin) = std::tie(page->id, page->origin);
    if (document.id.empty()) {
      const absl::uint128 hash = HashRecord(plan.folded, values);
      ASSIGN_OR_RETURN(const uint64_t twins_before, occurrences.Count(absl::Uint128Low64(hash)));
      GiveId(document, hash, twins_before);
    }
    ApplySet(document);
    mapped_any_ = true;
    return document;
  }

  Columns wanted_;
  Assignments set_;
  std::vector<std::string> names_;  // of the columns that `plan_` is for
  bool is_table_ = false;
  std::optional<ColumnPlan> plan_;
  std::vector<Value> values_;
  JsonParser nested_;
  absl::Status last_plan_error_;
  bool mapped_any_ = false;
  bool has_pages_ = false;
};

absl::StatusOr<RecordMapper> RecordMapper::Create(Columns wanted, Assignments set) {
  for (const auto& [key, value] : set) {
    if (key.empty() || (IsReservedKey(key) && key != "label")) {
      return BadArgument(OptionName{"set"}, " cannot set ", Quoted(key),
                         ". Name a field, or the label.");
    }
    if (!IsUtf8(key) || !IsUtf8(value)) {
      return BadArgument(OptionName{"set"}, " ", Quoted(key), " is not UTF-8");
    }
  }
  return RecordMapper(std::make_unique<Impl>(std::move(wanted), std::move(set)));
}

RecordMapper::RecordMapper(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
RecordMapper::RecordMapper(RecordMapper&&) noexcept = default;
RecordMapper& RecordMapper::operator=(RecordMapper&&) noexcept = default;
RecordMapper::~RecordMapper() = default;

absl::Status RecordMapper::SetHeader(std::span<const std::string> names) {
  return impl_->SetHeader(names);
}

absl::StatusOr<Document> RecordMapper::MapRow(std::span<const Value> cells) {
  return impl_->MapRow(cells);
}

absl::StatusOr<Document> RecordMapper::MapObject(std::span<const Member> members) {
  return impl_->MapObject(members);
}

absl::StatusOr<Document> RecordMapper::MapPage(const Document& page,
                                               std::span<const Member> front_matter) {
  return impl_->MapPage(page, front_matter);
}

Document RecordMapper::MapText(Document document) {
  if (document.id.empty()) {
    const std::string name = "text";
    const Value value = {document.text};
    const absl::uint128 hash = HashRecord({&name, 1}, {&value, 1});
    impl_->GiveId(document, hash, impl_->occurrences.CountInMemory(absl::Uint128Low64(hash)));
  }
  impl_->ApplySet(document);
  return document;
}

void RecordMapper::StartStream(std::filesystem::path folder) {
  impl_->is_stream = true;
  impl_->occurrences.SpillTo(std::move(folder));
}

void RecordMapper::StartFile() { impl_->occurrences.Clear(); }
absl::Status RecordMapper::Finish() const { return impl_->Finish(); }
const Columns& RecordMapper::used() const { return impl_->used; }

}  // namespace docsim
