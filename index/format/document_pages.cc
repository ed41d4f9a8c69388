#include "index/format/document_pages.h"

#include "proto/index.pb.h"
#include "storage/errors.h"

namespace docsim {

void AppendNames(const Document& document, Strings& out) {
  out.Append(document.id);
  out.Append(document.title);
  out.Append(document.label);
}

void AppendFields(const Document& document, Strings& out) {
  if (document.fields.empty() && !document.origin) return out.Append(std::nullopt);
  proto::Fields stored;
  if (document.origin) stored.set_origin(document.origin->hash);
  for (const Field& field : document.fields) {
    proto::Fields::Field& entry = *stored.add_fields();
    entry.set_key(field.key);
    entry.set_value(field.value);
    entry.set_is_json(field.is_json);
  }
  out.Append(stored.SerializeAsString());
}

absl::Status DecodeFields(std::optional<std::string_view> bytes, Document& document) {
  if (!bytes) return absl::OkStatus();
  std::vector<Field>& fields = document.fields;
  proto::Fields stored;
  if (!stored.ParseFromArray(bytes->data(), static_cast<int>(bytes->size()))) {
    return storage::Damaged("a document's fields do not parse");
  }
  fields.reserve(stored.fields_size());
  for (proto::Fields::Field& field : *stored.mutable_fields()) {
    fields.push_back(
        {std::move(*field.mutable_key()), std::move(*field.mutable_value()), field.is_json()});
  }
  if (!stored.origin().empty())
    document.origin = std::make_shared<const FileOrigin>(FileOrigin{stored.origin()});
  return absl::OkStatus();
}

}  // namespace docsim
