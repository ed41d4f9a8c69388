#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_format.h"
#include "docsim/document.h"
#include "docsim/json.h"

namespace docsim {
namespace {

// The last two are DEL and the first byte of the C1 controls, which a terminal may obey.
bool MayNeedEscape(unsigned char byte) {
  return (byte < 0x20) | (byte == '"') | (byte == '\\') | (byte == 0x7f) | (byte == 0xc2);
}

// Free of branches, so that it is compiled to vector code.
bool IsPlain(std::string_view text) {
  unsigned char found = 0;
  for (const char byte : text) found |= MayNeedEscape(byte);
  return found == 0;
}

void AppendStringMember(std::string_view key, std::string_view value, std::string& out) {
  out += key;
  AppendJsonString(value, out);
}

}  // namespace

void AppendJsonString(std::string_view text, std::string& out) {
  out += '"';
  if (IsPlain(text)) out += std::exchange(text, {});
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    const char* plain_end = std::find_if(at, end, [](char c) { return MayNeedEscape(c); });
    out.append(at, plain_end);
    if (plain_end == end) break;
    at = plain_end + 1;
    const auto byte = static_cast<unsigned char>(*plain_end);
    if (byte == '"' || byte == '\\') {
      out += {'\\', *plain_end};
    } else if (byte == '\n') {
      out += "\\n";
    } else if (byte != 0xc2) {
      absl::StrAppendFormat(&out, "\\u%04x", byte);
    } else if (at != end && static_cast<unsigned char>(*at) < 0xa0) {
      absl::StrAppendFormat(&out, "\\u%04x", static_cast<unsigned char>(*at++));
    } else {
      out += *plain_end;
    }
  }
  out += '"';
}

void AppendJsonNumber(double number, std::string& out) {
  char digits[32];
  out.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr);
}

void AppendJsonMember(const Field& field, std::string& out) {
  AppendJsonString(field.key, out);
  out += ':';
  if (field.is_json) {
    out += field.value;
  } else {
    AppendJsonString(field.value, out);
  }
}

void AppendJson(const Document& document, std::string& out) {
  AppendStringMember("{\"id\":", document.id, out);
  if (document.title) AppendStringMember(",\"title\":", *document.title, out);
  if (document.label) AppendStringMember(",\"label\":", *document.label, out);
  AppendStringMember(",\"text\":", document.text, out);
  for (const Field& field : document.fields) {
    out += ',';
    AppendJsonMember(field, out);
  }
  out += '}';
}

}  // namespace docsim
