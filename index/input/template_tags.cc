#include "index/input/template_tags.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace docsim {
namespace {

constexpr size_t kLongestTag = 1000;
constexpr std::string_view kHighlightFence = "\n~~~~~~~~\n";
constexpr std::pair<std::string_view, std::string_view> kTagEnds[] = {
    {"{{", "}}"}, {"{%", "%}"}, {"{/*", "*/}"}};

// The tag that `text` starts with, or "".
std::string_view TagAt(std::string_view text) {
  for (const auto& [open, close] : kTagEnds) {
    const size_t end = text.starts_with(open) ? text.substr(0, kLongestTag).find(close) : text.npos;
    if (end != text.npos) return text.substr(0, end + close.size());
  }
  return {};
}

std::string_view NameOfTag(std::string_view tag) {
  tag.remove_prefix(std::min(tag.find_first_not_of("{%<- "), tag.size()));
  return tag.substr(0, tag.find_first_of(" %>}-\n"));
}

// The code that starts at a run of backticks or tildes: a span, or a fenced block. If it has no
// end, the run alone.
std::string_view CodeAt(std::string_view text, bool starts_line) {
  const std::string_view run = text.substr(0, text.find_first_not_of(text[0]));
  const bool is_fence = starts_line && run.size() >= 3;
  if (!is_fence && (run[0] == '~' || run.size() > 3)) return run;
  const std::string_view reach = is_fence ? text : text.substr(0, kLongestTag);
  const void* const close =
      memmem(reach.data() + run.size(), reach.size() - run.size(), run.data(), run.size());
  if (close == nullptr) return is_fence ? text : run;
  return text.substr(0, static_cast<const char*>(close) - text.data() + run.size());
}

}  // namespace

std::string WithoutTemplateTags(std::string_view page) {
  std::string out;
  std::string_view awaited;  // the tag that ends a highlighted block or a comment
  size_t comment_start = 0;
  bool starts_line = true;
  for (size_t at = 0; (at = page.find_first_of(awaited.empty() ? "{`~" : "{")) != page.npos;) {
    const size_t last = page.substr(0, at).find_last_not_of(" \t>");
    starts_line = last == page.npos ? starts_line : page[last] == '\n';
    out += page.substr(0, at);
    page.remove_prefix(at);
    const std::string_view tag = TagAt(page);
    const std::string_view name = NameOfTag(tag);
    std::string_view kept;
    if (page[0] != '{') {
      kept = CodeAt(page, starts_line);
    } else if (tag.empty() || (!awaited.empty() && name != awaited)) {
      kept = page.substr(0, 1);
    } else if (name == "comment" || name == "endcomment") {
      name == "comment" ? void(comment_start = out.size())
                        : out.resize(awaited.empty() ? out.size() : comment_start);
      awaited = name == "comment" ? "endcomment" : "";
    } else if (name == "highlight" || !awaited.empty()) {
      out += kHighlightFence;
      awaited = name != "highlight" ? "" : tag[1] == '%' ? "endhighlight" : "/highlight";
    }
    out += kept;
    page.remove_prefix(kept.empty() ? tag.size() : kept.size());
    starts_line = false;
  }
  return out += page;
}

}  // namespace docsim
