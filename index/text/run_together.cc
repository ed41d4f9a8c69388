#include "index/text/run_together.h"

#include <unicode/uchar.h>

#include <algorithm>

#include <vector>

#include "base/utf8.h"

namespace docsim {
namespace {

// Of hosts and files. None is a word that could start a sentence.
constexpr std::string_view kNameEndings[] = {
    "com", "org", "net", "edu",  "gov", "mil", "io",  "uk",   "js",  "ts",   "py",  "rs",
    "cpp", "sh",  "md",  "html", "htm", "css", "php", "json", "xml", "yaml", "yml", "toml",
    "txt", "csv", "pdf", "exe",  "dll", "ini", "sys", "zip",  "gz",  "gif",  "jpg", "png"};
constexpr size_t kLongestDomain = 3;

bool IsOneCharacter(std::string_view part) {
  size_t at = 0;
  NextCodePoint(part, at);
  return at == part.size();
}

// At each dot between letters, except within initials.
std::vector<std::string_view> SplitAtDots(std::string_view token) {
  std::vector<std::string_view> parts;
  size_t start = 0;
  for (size_t last = 0, dot = 0; (dot = token.find('.', last)) != std::string_view::npos;
       last = dot + 1) {
    const std::string_view next = token.substr(dot + 1, token.find('.', dot + 1) - dot - 1);
    size_t at = 0;
    if (u_isdigit(NextCodePoint(next, at))) continue;
    if (IsOneCharacter(token.substr(last, dot - last)) &&
        IsOneCharacter(next.substr(0, next.find('\''))))
      continue;
    parts.push_back(token.substr(start, dot - start));
    start = dot + 1;
  }
  parts.push_back(token.substr(start));
  return parts;
}

}  // namespace

void ForEachRunTogether(std::string_view token, absl::FunctionRef<void(std::string_view)> visit) {
  const std::vector<std::string_view> parts = SplitAtDots(token);
  const bool is_host = parts.size() > 2 && parts.back().size() <= kLongestDomain;
  if (is_host || std::ranges::contains(kNameEndings, parts.back())) return visit(token);
  for (const std::string_view part : parts) visit(part);
}

}  // namespace docsim
