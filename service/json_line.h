#ifndef DOCSIM_SERVICE_JSON_LINE_H_
#define DOCSIM_SERVICE_JSON_LINE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/record.h"

namespace docsim::service {

// Appends one JSON object, and when it is destroyed, the closing brace and a line end. A `key` is
// written as it is, so a name that comes from data goes through NamedObject or Member.
class JsonLine {
 public:
  explicit JsonLine(std::string& out) : out_(out) { out_ += '{'; }
  JsonLine(const JsonLine&) = delete;
  JsonLine& operator=(const JsonLine&) = delete;
  ~JsonLine() { out_ += "}\n"; }

  JsonLine& String(std::string_view key, std::string_view value);
  JsonLine& StringOrNull(std::string_view key, std::optional<std::string_view> value);
  JsonLine& Strings(std::string_view key, std::span<const std::string> values);
  JsonLine& Number(std::string_view key, double value);
  JsonLine& Count(std::string_view key, uint64_t value);
  // An object of names from data, and whole numbers.
  template <typename Map>
  JsonLine& Counts(std::string_view key, const Map& counts) {
    NamedObject(key);
    for (const auto& [name, count] : counts)
      Member({name, std::to_string(count), /*is_json=*/true});
    return EndObject();
  }
  JsonLine& True(std::string_view key);
  JsonLine& Member(const Field& field);
  // "error": {"code", "message"}
  JsonLine& Error(const absl::Status& status, OptionSpeller speller);

  JsonLine& Array(std::string_view key);
  JsonLine& EndArray();
  JsonLine& Object();  // in an array
  JsonLine& NamedObject(std::string_view name);
  JsonLine& EndObject();

 private:
  void Separate();
  void Key(std::string_view key);

  std::string& out_;
};

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_JSON_LINE_H_
