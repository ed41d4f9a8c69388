#ifndef DOCSIM_INDEX_INPUT_JSON_PARSER_H_
#define DOCSIM_INDEX_INPUT_JSON_PARSER_H_

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "docsim/record.h"

namespace docsim {

// A JSON object or array -> its members; an array's keys are "0", "1" and so on. Numbers keep their
// spelling, and NaN, which Python writes for a missing value, is null. A result lasts until the
// next call.
class JsonParser {
 public:
  JsonParser();
  ~JsonParser();

  // InvalidArgument unless all of `json` is valid. 64 bytes after it must be readable.
  absl::StatusOr<std::span<const Member>> Parse(std::string_view json);

  // The same for any `json`, which may be part of the last result.
  absl::StatusOr<std::span<const Member>> ParseCopy(std::string_view json);

  // The one value at a dotted path. Unlike FieldPaths::Find, it enters a list only by position.
  std::optional<Value> Find(std::string_view json, std::string_view path);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_JSON_PARSER_H_
