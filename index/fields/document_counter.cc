#include "index/fields/document_counter.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "docsim/input.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "index/fields/printed_value.h"
#include "index/input/file_type.h"
#include "index/text/accents.h"
#include "index/text/fold.h"

namespace docsim {
namespace {

// A file's title is its name, which says little of what it holds.
bool IsTitledByItsFile(const Document& document) {
  if (!document.id.contains(*document.title)) return false;
  const FileType type = TypeOf(document.id);
  return type.has_extension && type.format && IsPage(*type.format) && type.stem == *document.title;
}

// Text columns are joined as lines. This asks the text and not the input, so that an export is
// added again with the same terms.
bool HasLine(std::string_view text, std::string_view line) {
  if (line.contains('\n')) {
    return memmem(text.data(), text.size(), line.data(), line.size()) != nullptr;  // in linear time
  }
  for (size_t at = 0; at + line.size() <= text.size(); ++at) {
    const size_t end = at + line.size();
    const bool ends_line = end == text.size() || text[end] == '\n' || text[end] == '\r';
    if (ends_line && text.substr(at).starts_with(line)) return true;
    at = std::min(text.find('\n', at), text.size());
  }
  return false;
}

// The tags in a string. One that is an item of a list is a single tag.
std::vector<std::string> SplitTags(std::string_view item, bool is_in_list, bool strip_accents) {
  std::string text = FoldCase(item);
  UnifyOptionalForms(text);
  if (strip_accents) StripAccents(text);
  std::vector<std::string> tags = {text};
  if (!is_in_list) {
    if (text.starts_with('[') && text.find(']') == text.size() - 1)
      text = text.substr(1, text.size() - 2);
    absl::StrReplaceAll({{"、", ","}, {"\u060c", ","}, {"\u061b", ";"}}, &text);
    tags = absl::StrSplit(text, absl::ByAnyChar(",;|\n"));
  }
  for (std::string& tag : tags) {
    absl::RemoveExtraAsciiWhitespace(&tag);
    // A column with a gap turns 1999 into 1999.0.
    if (tag.size() > 2 && tag.ends_with(".0") &&
        tag.find_first_not_of("0123456789") == tag.size() - 2)
      tag.resize(tag.size() - 2);
  }
  std::erase(tags, "");
  return tags;
}

}  // namespace

bool IsUnder(std::string_view key, const Field& field) {
  const size_t size = field.key.size();
  return absl::StartsWithIgnoreCase({key.data(), key.size()}, field.key) &&
         (key.size() == size || key[size] == '.');
}

std::optional<Field> ValueAt(const Document& document, const std::string& key, FieldPaths& paths) {
  if (key == "id" || key == "text") return Field{{}, key == "id" ? document.id : document.text};
  if (IsReservedKey(key)) {
    const std::optional<std::string>& name = key == "title" ? document.title : document.label;
    return name ? std::optional(Field{{}, *name}) : std::nullopt;
  }
  std::optional<Field> value = paths.Find(document.fields, key);
  if (value) {
    std::optional<std::string> json = value->is_json ? std::nullopt : PrintedAsJson(value->value);
    return json ? Field{{}, *std::move(json), true} : value;
  }
  for (const Field& field : document.fields) {
    if (!IsUnder(key, field)) continue;
    const Field renamed{key.substr(0, field.key.size()), field.value, field.is_json};
    if ((value = paths.Find({&renamed, 1}, key))) break;
  }
  return value;
}

std::optional<Field> FindValue(const Document& record, const std::string& key) {
  FieldPaths paths;
  std::optional<Field> as_it_is = paths.Find(record.fields, key);  // a printed list too
  return as_it_is ? as_it_is : ValueAt(record, key, paths);
}

absl::Status DocumentCounter::ForEachItem(const Document& document, const std::string& key,
                                          VisitItem visit) {
  const std::optional<Field> field = ValueAt(document, key, paths_);
  if (!field) return absl::OkStatus();
  absl::Status status;
  paths_.ForEachItem({field->value, field->is_json}, [&](Value item) {
    if (status.ok() && !(item.is_json && item.text.starts_with('{')))
      status = visit(item.text, field->is_json);
  });
  return status;
}

absl::Status DocumentCounter::Count(const Settings& settings, std::string_view text,
                                    const TermCounter::Resolve& resolve, Vectors& out) {
  RETURN_IF_ERROR(terms_.Start(settings));
  RETURN_IF_ERROR(terms_.AddText(text, 1, resolve));
  terms_.Finish(out);
  return absl::OkStatus();
}

absl::Status DocumentCounter::Count(const Settings& settings, const Document& document,
                                    const TermCounter::Resolve& resolve, Vectors& out) {
  RETURN_IF_ERROR(terms_.Start(settings));
  if (!weights_) weights_ = WeightsOf(settings);
  int text_weight = 0;  // "text" sorts before "title"
  for (const auto& [key, weight] : *weights_) {
    if (key == "text") {
      RETURN_IF_ERROR(terms_.AddText(document.text, text_weight = weight, resolve));
    } else if (key != "title") {
      const int times = weight;
      RETURN_IF_ERROR(ForEachItem(document, key, [&](std::string_view item, bool) {
        return terms_.AddText(item, times, resolve);
      }));
    } else if (document.title && !IsTitledByItsFile(document)) {
      const int times = weight - (HasLine(document.text, *document.title) ? text_weight : 0);
      if (times > 0) RETURN_IF_ERROR(terms_.AddText(*document.title, times, resolve));
    }
  }
  for (const auto& tag : settings.tags) {
    const auto add = [&](std::string_view item, bool is_in_list) -> absl::Status {
      for (const std::string& name : SplitTags(item, is_in_list, settings.strip_accents)) {
        RETURN_IF_ERROR(terms_.AddTerm(absl::StrCat(tag.first, ":", name), tag.second, resolve));
      }
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(ForEachItem(document, tag.first, add));
  }
  terms_.Finish(out);
  return absl::OkStatus();
}

}  // namespace docsim
