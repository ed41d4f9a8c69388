#include "base/quote.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/utf8.h"
#include "docsim/json.h"

namespace docsim {

std::string Printable(std::string_view bytes) {
  std::string text;
  for (size_t at = 0; at < bytes.size();) {
    const size_t start = at;
    if (NextCodePoint(bytes, at) >= 0) {
      text += bytes.substr(start, at - start);
    } else {
      absl::StrAppendFormat(&text, "%%%02X", static_cast<unsigned char>(bytes[start]));
      at = start + 1;
    }
  }
  return text;
}

std::string Quoted(std::string_view name) {
  const std::string_view shown = Utf8Prefix(name, 80);
  std::string quoted;
  AppendJsonString(Printable(shown) + (shown.size() < name.size() ? "…" : ""), quoted);
  return quoted;
}

std::string QuotedList(std::span<const std::string> names) {
  const size_t shown = std::min<size_t>(names.size(), 50);
  std::string list;
  for (size_t i = 0; i < shown; ++i) absl::StrAppend(&list, i == 0 ? "" : ", ", Quoted(names[i]));
  if (shown < names.size()) absl::StrAppend(&list, " and ", names.size() - shown, " more");
  return list;
}

}  // namespace docsim
