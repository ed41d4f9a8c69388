#include "index/input/front_matter.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "index/input/json_parser.h"

namespace docsim {
namespace {

// Takes a line off `text`, and returns it without the space at its end.
std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

bool StartsWithKey(std::string_view text) {
  std::string_view line = TakeLine(text);
  while (line.starts_with('#')) line = TakeLine(text);
  const size_t end = line.find_first_of(":=");
  return end != std::string_view::npos && end > 0 && !line.substr(0, end - 1).contains(' ');
}

// Hugo's third kind. Anything else in braces is the page's own.
FrontMatter JsonFrontMatter(std::string_view page) {
  const size_t close = page.substr(0, kMaxFrontMatterBytes).find("\n}");
  if (close == page.npos) return {};
  const size_t open = page.find('{');
  std::vector<Field> fields = JsonParser().Children(page.substr(open, close + 2 - open));
  const size_t size = fields.empty() ? 0 : close + 2;
  return {std::move(fields), size};
}

}  // namespace

FrontMatter ReadFrontMatter(std::string_view page) {
  std::string_view rest = page.substr(std::min(page.find_first_not_of('\n'), page.size()));
  const size_t fence_line = page.size() - rest.size() + 1;
  const std::string_view fence = TakeLine(rest);
  const bool is_yaml = fence == "---";
  if (fence == "{") return JsonFrontMatter(page);
  if (!is_yaml && fence != "+++") return {};
  const std::string_view start = rest;
  std::optional<std::string_view> content;
  while (!rest.empty() && !content) {
    const std::string_view before = start.substr(0, start.size() - rest.size());
    if (const std::string_view line = TakeLine(rest); line == fence || (is_yaml && line == "..."))
      content = before;
  }
  // Three dashes are also a rule across the page, which a blank line or prose follows.
  const bool may_be_rule = is_yaml && !StartsWithKey(start);
  if (!content) return {.fault = may_be_rule ? "" : "it is never closed", .fault_line = fence_line};
  if (content->size() > kMaxFrontMatterBytes) {
    return {.fault = absl::StrCat("it is over the limit of ", kMaxFrontMatterBytes >> 20, " MiB"),
            .fault_line = fence_line};
  }
  Conversion converted = is_yaml ? YamlToJson(*content) : TomlToJson(*content);
  if (!converted.fault.empty()) {
    const bool has_keys =
        StartsWithKey(content->substr(std::min(content->find_first_not_of('\n'), content->size())));
    if (may_be_rule && !has_keys && start.starts_with('\n')) return {};
    return {.fault = std::move(converted.fault), .fault_line = fence_line + converted.fault_line};
  }
  if (converted.json.empty() && content->find_first_not_of(" \n") == content->npos)
    converted.json = "{}";
  if (!converted.json.starts_with('{'))
    return {.fault = may_be_rule ? "" : "it needs lines such as `key: value`",
            .fault_line = fence_line + 1};
  thread_local JsonParser parser;
  std::vector<Field> fields = parser.Children(converted.json);
  if (fields.empty() && converted.json != "{}")
    return {.fault = "it has too many keys", .fault_line = fence_line};
  return {std::move(fields), page.size() - rest.size()};
}

}  // namespace docsim
