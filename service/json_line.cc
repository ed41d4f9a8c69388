#include "service/json_line.h"

#include "absl/strings/ascii.h"
#include "docsim/json.h"
#include "service/inert.h"

namespace docsim::service {

void JsonLine::Separate() {
  if (out_.back() != '{' && out_.back() != '[') out_ += ',';
}

void JsonLine::Key(std::string_view key) {
  Separate();
  out_ += '"';
  out_ += key;
  out_ += '"';
  out_ += ':';
}

JsonLine& JsonLine::String(std::string_view key, std::string_view value) {
  Key(key);
  AppendJsonString(value, out_);
  return *this;
}

JsonLine& JsonLine::StringOrNull(std::string_view key, std::optional<std::string_view> value) {
  if (value) return String(key, *value);
  Key(key);
  out_ += "null";
  return *this;
}

JsonLine& JsonLine::Strings(std::string_view key, std::span<const std::string> values) {
  Array(key);
  for (const std::string& value : values) {
    Separate();
    AppendJsonString(value, out_);
  }
  return EndArray();
}

JsonLine& JsonLine::Number(std::string_view key, double value) {
  Key(key);
  AppendJsonNumber(value, out_);
  return *this;
}

JsonLine& JsonLine::Count(std::string_view key, uint64_t value) {
  Key(key);
  out_ += std::to_string(value);
  return *this;
}

JsonLine& JsonLine::True(std::string_view key) {
  Key(key);
  out_ += "true";
  return *this;
}

JsonLine& JsonLine::Member(const Field& field) {
  Separate();
  AppendJsonMember(field, out_);
  return *this;
}

JsonLine& JsonLine::Error(const absl::Status& status, OptionSpeller speller) {
  // A message may quote bytes that are not UTF-8.
  return NamedObject("error")
      .String("code", absl::AsciiStrToLower(absl::StatusCodeToString(status.code())))
      .String("message", Inert(Message(status).Spell(speller)))
      .EndObject();
}

JsonLine& JsonLine::Array(std::string_view key) {
  Key(key);
  out_ += '[';
  return *this;
}

JsonLine& JsonLine::EndArray() {
  out_ += ']';
  return *this;
}

JsonLine& JsonLine::Object() {
  Separate();
  out_ += '{';
  return *this;
}

JsonLine& JsonLine::NamedObject(std::string_view name) {
  Separate();
  AppendJsonString(name, out_);
  out_ += ":{";
  return *this;
}

JsonLine& JsonLine::EndObject() {
  out_ += '}';
  return *this;
}

}  // namespace docsim::service
