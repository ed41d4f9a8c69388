#include "index/input/json_parser.h"

#include <simdjson.h>

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "docsim/document.h"
#include "docsim/json.h"
#include "docsim/message.h"
#include "index/input/input_buffer.h"
#include "index/input/record_errors.h"

namespace docsim {
namespace {

namespace ondemand = simdjson::ondemand;
using simdjson::error_code;

constexpr size_t kMaxItems = size_t{1} << 20;  // of an array that is taken apart

static_assert(InputBuffer::kPadding >= simdjson::SIMDJSON_PADDING);

char FirstByte(ondemand::value& value) { return *value.raw_json_token().data(); }

// As Python writes it. It becomes a string, since JSON has no such number.
bool IsInfinite(std::string_view token) { return token == "Infinity" || token == "-Infinity"; }
std::string_view InfinityName(std::string_view token) { return token[0] == '-' ? "-inf" : "inf"; }

// For any value but a string, an array or an object.
error_code GetScalar(ondemand::value& value, std::string_view& token) {
  token = value.raw_json_token();
  token = token.substr(0, token.find_last_not_of(" \t\r\n") + 1);
  if (token == "NaN") token = "null";
  const bool valid = token == "null" || token == "true" || token == "false" ||
                     IsJsonNumber(token) || IsInfinite(token);
  return valid ? simdjson::SUCCESS : simdjson::TAPE_ERROR;
}

// Calls visit(key, value) for each member of an object, or with no key for each item of an array.
template <typename Container, typename Visit>
error_code ForEachChild(Container& container, bool is_object, Visit visit) {
  ondemand::value value;
  if (is_object) {
    ondemand::object object;
    SIMDJSON_TRY(container.get_object().get(object));
    for (auto field : object) {
      std::string_view key;
      SIMDJSON_TRY(field.unescaped_key().get(key));
      SIMDJSON_TRY(field.value().get(value));
      SIMDJSON_TRY(visit(key, value));
    }
    return simdjson::SUCCESS;
  }
  ondemand::array array;
  SIMDJSON_TRY(container.get_array().get(array));
  for (auto item : array) {
    SIMDJSON_TRY(item.get(value));
    SIMDJSON_TRY(visit({}, value));
  }
  return simdjson::SUCCESS;
}

// simdjson checks only what is visited, so this is also what validates nested values.
error_code AppendMinified(ondemand::value& value, size_t depth, std::string& out) {
  const char first = FirstByte(value);
  std::string_view text;
  if (first == '"') {
    SIMDJSON_TRY(value.get_string().get(text));
    AppendJsonString(text, out);
  } else if (first == '{' || first == '[') {
    if (depth > kMaxJsonDepth) return simdjson::DEPTH_ERROR;
    out += first;
    const size_t empty_size = out.size();
    const auto append = [&](std::string_view key, ondemand::value& child) {
      if (out.size() > empty_size) out += ',';
      if (first == '{') {
        AppendJsonString(key, out);
        out += ':';
      }
      return AppendMinified(child, depth + 1, out);
    };
    SIMDJSON_TRY(ForEachChild(value, first == '{', append));
    out += first == '{' ? '}' : ']';
  } else {
    SIMDJSON_TRY(GetScalar(value, text));
    IsInfinite(text) ? AppendJsonString(InfinityName(text), out) : void(out += text);
  }
  return simdjson::SUCCESS;
}

std::string Describe(error_code error) {
  switch (error) {
    case simdjson::DEPTH_ERROR:
      return absl::StrCat("the JSON is nested deeper than the limit of ", kMaxJsonDepth, " levels");
    case simdjson::CAPACITY:
      return absl::StrCat("the record is over the limit of ", kMaxColumns,
                          " keys, or its text over that of ", kMaxItems, " paragraphs");
    case simdjson::UNCLOSED_STRING:
      return "broken JSON: a string is never closed";
    case simdjson::UNESCAPED_CHARS:
      return "broken JSON: a string holds a raw tab, line break or other control character";
    case simdjson::STRING_ERROR:
      return "broken JSON: a string holds a bad escape, or half of a surrogate pair";
    case simdjson::TRAILING_CONTENT:
      return "broken JSON: more follows the record's closing brace";
    default:
      return "broken JSON: a comma, colon, bracket, quote or value is missing or out of place";
  }
}

}  // namespace

// simdjson would convert a number, and refuse one that no machine type holds, such as a long id.
bool IsJsonNumber(std::string_view token) {
  const auto skip = [&](std::string_view set, size_t most) {
    const size_t size = std::min({token.find_first_not_of(set), token.size(), most});
    token.remove_prefix(size);
    return size > 0;
  };
  const auto digits = [&] { return skip("0123456789", token.size()); };
  skip("-", 1);
  if (!skip("0", 1) && !digits()) return false;
  if (skip(".", 1) && !digits()) return false;
  if (skip("eE", 1)) {
    skip("+-", 1);
    if (!digits()) return false;
  }
  return token.empty();
}

struct JsonParser::State {
  error_code Parse(std::string_view json) {
    members.clear();
    made.clear();
    // Growing in steps, since simdjson would allocate anew for each longer record.
    if (json.size() > parser.capacity()) SIMDJSON_TRY(parser.allocate(json.size() * 5 / 4));
    ondemand::document document;
    SIMDJSON_TRY(parser.iterate(json, json.size() + InputBuffer::kPadding).get(document));
    const bool is_object = json.starts_with('{');
    const auto add = [&](std::string_view key, ondemand::value& value) {
      if (members.size() == (is_object ? most_keys : kMaxItems)) return simdjson::CAPACITY;
      if (!is_object) key = made.emplace_back(std::to_string(members.size()));
      const char first = FirstByte(value);
      Value& parsed = members.emplace_back(Member{key, {{}, first != '"'}}).value;
      if (first == '"') return value.get_string().get(parsed.text);
      if (first != '{' && first != '[') {
        SIMDJSON_TRY(GetScalar(value, parsed.text));
        if (IsInfinite(parsed.text)) parsed = {InfinityName(parsed.text)};
        return simdjson::SUCCESS;
      }
      const error_code error = AppendMinified(value, 2, made.emplace_back());
      parsed.text = made.back();
      return error;
    };
    SIMDJSON_TRY(ForEachChild(document, is_object, add));
    const bool at_end = document.current_location().error() == simdjson::OUT_OF_BOUNDS;
    return at_end ? simdjson::SUCCESS : simdjson::TRAILING_CONTENT;
  }

  size_t most_keys = kMaxColumns;
  ondemand::parser parser;
  std::vector<Member> members;
  std::deque<std::string> made;  // what `members` views, other than the input and the parser
  std::string copy;
};

JsonParser::JsonParser(Keys keys) : state_(std::make_unique<State>()) {
  if (keys == Keys::kMany) state_->most_keys = kMaxItems;
}
JsonParser::~JsonParser() = default;

void JsonParser::Shrink() {
  constexpr size_t kMostKeptBytes = 16 << 20;
  if (state_->parser.capacity() > kMostKeptBytes) state_->parser = ondemand::parser();
}

absl::StatusOr<std::span<const Member>> JsonParser::Parse(std::string_view json) {
  const error_code error = state_->Parse(json);
  if (error == simdjson::SUCCESS) return state_->members;
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  return BadArgument(Describe(error), ". Correct it, or pass ", SkipBad(), ".");
}

absl::StatusOr<std::span<const Member>> JsonParser::ParseCopy(std::string_view json) {
  state_->copy = std::string(json).append(InputBuffer::kPadding, ' ');
  return Parse({state_->copy.data(), json.size()});
}

std::vector<Field> JsonParser::Children(std::string_view json) {
  std::vector<Field> children;
  const std::span<const Member> members = ParseCopy(json).value_or(std::span<const Member>());
  for (const Member& member : members) {
    children.push_back(
        {std::string(member.key), std::string(member.value.text), member.value.is_json});
  }
  return children;
}

std::optional<Value> JsonParser::Find(std::string_view json, std::string_view path) {
  const absl::StatusOr<std::span<const Member>> members = ParseCopy(json);
  if (!members.ok()) return std::nullopt;
  const Member* parent = nullptr;
  for (const Member& member : *members) {
    if (member.key == path) return member.value;
    if (member.value.is_json && path.starts_with(member.key) && path[member.key.size()] == '.') {
      parent = &member;
    }
  }
  if (parent == nullptr) return std::nullopt;
  return Find(parent->value.text, path.substr(parent->key.size() + 1));
}

}  // namespace docsim
