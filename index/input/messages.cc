#include "index/input/messages.h"

#include <algorithm>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "docsim/input.h"
#include "docsim/json.h"
#include "index/text/utf8.h"

namespace docsim {
namespace {

constexpr char kIdPayload[] = "docsim/record-id";

}  // namespace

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

std::string Place(const std::string& file, uint64_t line) {
  return line == 0 ? file : absl::StrCat(file, ":", line);
}

absl::Status At(const std::string& place, const absl::Status& error) {
  absl::Status placed(error.code(), absl::StrCat(place, ": ", error.message()));
  if (const std::optional<std::string> id = IdOfBadRecord(error)) SetRecordId(*id, placed);
  return placed;
}

void SetRecordId(const std::string& id, absl::Status& error) {
  error.SetPayload(kIdPayload, absl::Cord(id));
}

std::optional<std::string> IdOfBadRecord(const absl::Status& status) {
  const auto id = status.GetPayload(kIdPayload);
  return id ? std::optional(std::string(*id)) : std::nullopt;
}

}  // namespace docsim
