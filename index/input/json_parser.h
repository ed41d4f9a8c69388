#ifndef DOCSIM_INDEX_INPUT_JSON_PARSER_H_
#define DOCSIM_INDEX_INPUT_JSON_PARSER_H_

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/record.h"

namespace docsim {

bool IsJsonNumber(std::string_view token);

inline bool IsList(const Field& field) { return field.is_json && field.value.starts_with('['); }
inline bool IsObject(const Field& field) { return field.is_json && field.value.starts_with('{'); }

// A JSON object or array -> its members; an array's keys are "0", "1" and so on. Numbers keep their
// spelling, and NaN, which Python writes for a missing value, is null. A result lasts until the
// next call.
class JsonParser {
 public:
  // How many an object may have: kMaxColumns, or as many as an array has items.
  enum class Keys { kFew, kMany };

  explicit JsonParser(Keys keys = Keys::kFew);
  ~JsonParser();

  // Frees the buffers of a very long record. It ends the views of the last result.
  void Shrink();

  // InvalidArgument unless all of `json` is valid. 64 bytes after it must be readable.
  absl::StatusOr<std::span<const Member>> Parse(std::string_view json);

  // The same for any `json`, which may be part of the last result.
  absl::StatusOr<std::span<const Member>> ParseCopy(std::string_view json);

  // The same as copies, which last. Empty if `json` is not valid, or over the limits.
  std::vector<Field> Children(std::string_view json);

  // The one value at a dotted path. Unlike FieldPaths::Find, it enters a list only by position.
  std::optional<Value> Find(std::string_view json, std::string_view path);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_JSON_PARSER_H_
