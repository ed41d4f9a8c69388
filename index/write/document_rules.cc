#include "index/write/document_rules.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "base/hash_table.h"
#include "base/quote.h"
#include "base/utf8.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/format/document_pages.h"
#include "index/input/json_parser.h"

namespace docsim {
namespace {

// Spells a JSON value as the readers do, so that it fits one line and an export reads back equal.
absl::Status NormalizeJson(Field& field) {
  thread_local JsonParser parser;
  const auto items = parser.ParseCopy("[" + field.value + "]");
  if (!items.ok() || items->size() != 1) {
    return absl::InvalidArgumentError(absl::StrFormat("the field \"%s\" is not JSON", field.key));
  }
  field.value = items->front().value.text;
  field.is_json = items->front().value.is_json;
  return absl::OkStatus();
}

absl::Status ValidateFields(std::vector<Field>& fields) {
  std::vector<std::string_view> keys;
  for (Field& field : fields) {
    if (!IsUtf8(field.key) || !IsUtf8(field.value)) {
      return absl::InvalidArgumentError("a field is not valid UTF-8");
    }
    if (field.is_json) RETURN_IF_ERROR(NormalizeJson(field));
    keys.push_back(field.key);
  }
  std::ranges::sort(keys);
  auto wrong = std::ranges::find_if(keys, IsReservedKey);
  if (wrong == keys.end()) wrong = std::ranges::adjacent_find(keys);
  if (wrong != keys.end())
    return BadArgument("the field name \"", *wrong,
                       "\" is reserved or given twice. Rename the field");
  return absl::OkStatus();
}

std::optional<std::string> ValueOf(const Document& document, const std::string& key) {
  if (key == "label") return document.label;
  const auto field = std::ranges::find(document.fields, key, &Field::key);
  return field != document.fields.end() ? std::optional(field->value) : std::nullopt;
}

absl::Status CheckAssigned(const Document& stored, const Document& given) {
  for (const std::string& key : *given.assigned_without_id) {
    const std::optional<std::string> before = ValueOf(stored, key);
    if (before == ValueOf(given, key)) continue;
    return MakeError(
        absl::StatusCode::kAlreadyExists, "this record has no id, and is stored already as ",
        stored.id, " with ", before ? Quoted(key + "=" + *before) : "no " + Quoted(key), ". Give ",
        OptionName{"replace", OptionName::kOn}, " to change that, or ids to keep both");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Validate(Document& document) {
  if (document.id.empty() || document.id.size() > kMaxIdBytes) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "an id must have 1 to %d bytes, and this one has %d", kMaxIdBytes, document.id.size()));
  }
  if (SizeOf(document) > kMaxDocumentBytes) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the document is larger than the limit of %d MiB. Split it into parts",
                        kMaxDocumentBytes >> 20));
  }
  if (!IsUtf8(document.id) || !IsUtf8(document.text) ||
      (document.title && !IsUtf8(*document.title)) ||
      (document.label && !IsUtf8(*document.label))) {
    return absl::InvalidArgumentError("the document is not valid UTF-8");
  }
  return document.fields.empty() ? absl::OkStatus() : ValidateFields(document.fields);
}

absl::StatusOr<Document> Merged(Document stored, const Document& given) {
  if (given.assigned_without_id) {
    RETURN_IF_ERROR(CheckAssigned(stored, given));
    return stored;
  }
  if (given.title) stored.title = given.title;
  if (given.label) stored.label = given.label;
  HashMap<std::string, size_t> places;
  for (size_t i = 0; i < stored.fields.size(); ++i) places[stored.fields[i].key] = i;
  for (const Field& field : given.fields) {
    const auto known = places.find(field.key);
    (known != places.end() ? stored.fields[known->second] : stored.fields.emplace_back()) = field;
  }
  return stored;
}

}  // namespace docsim
