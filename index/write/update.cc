#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "base/parallel.h"
#include "base/quote.h"
#include "docsim/condition.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "docsim/writer.h"
#include "index/fields/field_paths.h"
#include "index/input/json_parser.h"
#include "index/write/removal.h"

namespace docsim {
namespace {

absl::Status CheckUpdate(const Update& update) {
  std::vector<std::string> keys = update.unset;
  for (const Field& field : update.set) keys.push_back(field.key);
  if (keys.empty())
    return BadArgument("an update needs ", OptionName{"set"}, " or ", OptionName{"unset"});
  std::ranges::sort(keys);
  if (const auto twice = std::ranges::adjacent_find(keys); twice != keys.end())
    return BadArgument(Quoted(*twice), " is named twice. Keep one");
  for (const Field& field : update.set) {
    if (IsNameKey(field.key) && (IsList(field) || IsObject(field)))
      return BadArgument("a ", field.key, " is one text, not a list or an object");
  }
  for (const std::string& key : keys) {
    if (key.empty() || key == "id" || key == "text") {
      return BadArgument("an update changes titles, labels and fields, not ", Quoted(key),
                         ". For a new text, add the record with ",
                         OptionName{"replace", OptionName::kOn});
    }
  }
  return absl::OkStatus();
}

// A flat key would hide the value that conditions find by that path, and leave it stored.
absl::Status RefusePath(const Document& document, const std::string& key) {
  if (!key.contains('.') || std::ranges::contains(document.fields, key, &Field::key))
    return absl::OkStatus();
  const auto holds = [&](const Field& field) {
    return (IsObject(field) || IsList(field)) && key.starts_with(field.key + ".");
  };
  if (std::ranges::none_of(document.fields, holds)) return absl::OkStatus();
  return BadArgument(Quoted(key), " lies within a field of ", Quoted(document.id),
                     ". An update changes whole fields");
}

// Returns whether the document had the key.
bool Put(const std::string& key, const Field* value, Document& document) {
  const std::string lower =
      absl::AsciiStrToLower(key);  // as with columns, unless a field is spelt so
  if ((lower == "title" || lower == "label") &&
      !std::ranges::contains(document.fields, key, &Field::key)) {
    return std::exchange(lower == "title" ? document.title : document.label,
                         value != nullptr ? std::optional(value->value) : std::nullopt)
        .has_value();
  }
  const auto known = std::ranges::find(document.fields, key, &Field::key);
  const bool had = known != document.fields.end();
  if (value != nullptr) (had ? *known : document.fields.emplace_back()) = *value;
  if (value == nullptr && had) document.fields.erase(known);
  return had;
}

}  // namespace

absl::StatusOr<Updated> UpdateAll(Writer& writer, const Update& update, const Work& work) {
  RETURN_IF_ERROR(CheckUpdate(update));
  Updated updated;
  std::set<std::string> unseen(update.unset.begin(), update.unset.end());
  uint64_t done = 0;
  const auto change = [&](const std::string& id) -> absl::Status {
    RETURN_IF_ERROR(ReportProgress(work, done++, update.documents.ids.size()));
    ASSIGN_OR_RETURN(Document document, writer.Get(id));
    for (const Field& field : update.set) {
      RETURN_IF_ERROR(RefusePath(document, field.key));
      Put(field.key, &field, document);
    }
    for (const std::string& key : update.unset) {
      RETURN_IF_ERROR(RefusePath(document, key));
      if (Put(key, nullptr, document)) unseen.erase(key);
    }
    ASSIGN_OR_RETURN(const AddOutcome outcome, writer.Add(std::move(document), {.replace = true}));
    updated.documents += outcome.kind == AddOutcome::Kind::kReplaced;
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(Removed chosen,
                   TakeAll(update.documents, [&] { return writer.Base(); }, change));
  updated.warnings = std::move(chosen.warnings);
  for (const std::string& key : unseen) {
    if (update.documents.missing_ok) break;
    ASSIGN_OR_RETURN(const Searcher base, writer.Base());
    RETURN_IF_ERROR(base.Warnings({{{.key = key, .op = Condition::Op::kExists}}}).status());
  }
  return updated;
}

}  // namespace docsim
