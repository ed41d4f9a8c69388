#include "index/write/document_rules.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "docsim/status_macros.h"
#include "index/base/hash_table.h"
#include "index/input/json_parser.h"
#include "index/input/messages.h"
#include "index/text/utf8.h"
#include "index/write/batch.h"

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
  std::vector<std::string_view> keys = {"id", "text", "title", "label"};
  for (Field& field : fields) {
    if (!IsUtf8(field.key) || !IsUtf8(field.value)) {
      return absl::InvalidArgumentError("a field is not valid UTF-8");
    }
    if (field.is_json) RETURN_IF_ERROR(NormalizeJson(field));
    keys.push_back(field.key);
  }
  std::ranges::sort(keys);
  if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end()) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the field name \"%s\" is reserved or given twice. Rename the field", *twice));
  }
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
    return absl::AlreadyExistsError(
        absl::StrFormat("this record has no id, and is stored already as %s with %s. Give "
                        "--replace to change that, "
                        "or ids to keep both",
                        stored.id, before ? Quoted(key + "=" + *before) : "no " + Quoted(key)));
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

std::string Describe(const Settings& settings) {
  constexpr std::array kStopWords = {"none", "english", "FILE"};
  return absl::StrFormat("--preset %s --stop-words %s%s%s --ngrams %d", Name(settings.preset),
                         kStopWords[static_cast<size_t>(settings.stop_words.kind)],
                         settings.stem.empty() ? "" : " --stem ", settings.stem, settings.ngrams);
}

absl::Status CheckSettings(const SettingsRequest& request, const Settings& stored) {
  const Settings named = Resolve(
      {request.preset.value_or(stored.preset), request.stop_words.value_or(stored.stop_words),
       request.stem.value_or(stored.stem), request.ngrams.value_or(stored.ngrams)});
  if (named == stored) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrFormat(
      "the index was made with other settings (%s), and they cannot change. Leave these options "
      "out, or add to a new index",
      Describe(stored)));
}

}  // namespace docsim
