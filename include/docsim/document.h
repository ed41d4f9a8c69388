#ifndef DOCSIM_DOCUMENT_H_
#define DOCSIM_DOCUMENT_H_

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace docsim {

// Input past a limit is refused with InvalidArgument.
inline constexpr size_t kMaxDocumentBytes = size_t{256} << 20;  // text and fields together
inline constexpr size_t kMaxIdBytes = 4096;
inline constexpr size_t kMaxJsonDepth = 256;

// A value stored with a document. It can be filtered on and returned, and counts if the settings
// say so.
struct Field {
  std::string key;
  std::string value;
  // Whether `value` is JSON text (a number, boolean, array or object) and not a plain string.
  bool is_json = false;

  bool operator==(const Field&) const = default;
};

// The id, title and label, which every hit carries.
constexpr bool IsNameKey(std::string_view key) {
  return key == "id" || key == "title" || key == "label";
}
// The keys that no field may have.
constexpr bool IsReservedKey(std::string_view key) { return IsNameKey(key) || key == "text"; }

// Which file a document is, however its path is typed.
struct FileOrigin {
  std::string hash;  // of its real path. Only this is stored, and nothing shows it.
  std::vector<std::string> spellings;  // other ids that it may have been added under
  // The hash of each file that is read with it, by its id as typed. It takes no id from those.
  std::shared_ptr<const std::map<std::string, std::string>> companions;
};

// Every string is UTF-8. The settings say which parts are compared.
struct Document {
  std::string id;  // not empty
  std::string text;
  std::optional<std::string> title;
  std::optional<std::string> label;
  // Keys are distinct, and none is reserved.
  std::vector<Field> fields;

  // Set for a record that came without an id, and so has one from its content. If it comes again it
  // changes nothing, and is refused if it gives another value to one of these keys, which were not
  // the record's own. This is not stored, and does not count in ==.
  std::optional<std::vector<std::string>> assigned_without_id;

  // Set for a whole file whose id is its path. It does not count in ==.
  std::shared_ptr<const FileOrigin> origin;

  bool operator==(const Document& other) const {
    return std::tie(id, text, title, label, fields) ==
           std::tie(other.id, other.text, other.title, other.label, other.fields);
  }
};

// In bytes.
inline size_t SizeOfFields(const Document& document) {
  size_t bytes = 0;
  for (const Field& field : document.fields) bytes += field.key.size() + field.value.size();
  return bytes;
}

inline size_t SizeOfNames(const Document& document) {
  return document.id.size() + (document.title ? document.title->size() : 0) +
         (document.label ? document.label->size() : 0);
}

inline size_t SizeOf(const Document& document) {
  return SizeOfFields(document) + SizeOfNames(document) + document.text.size();
}

}  // namespace docsim

#endif  // DOCSIM_DOCUMENT_H_
