#include "index/input/html_tags.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "absl/strings/ascii.h"

namespace docsim {
namespace {

bool IsSpace(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f'; }
bool EndsName(char c) { return IsSpace(c) || c == '/' || c == '>'; }

std::string_view Consume(size_t size, std::string_view& html) {
  const std::string_view consumed = html.substr(0, size);
  html.remove_prefix(consumed.size());
  return consumed;
}

template <typename Predicate>
std::string_view ConsumeUntil(Predicate is_end, std::string_view& html) {
  return Consume(std::ranges::find_if(html, is_end) - html.begin(), html);
}

void SkipSpaces(std::string_view& html) {
  ConsumeUntil([](char c) { return !IsSpace(c); }, html);
}

// Returns its name and value.
std::pair<std::string_view, std::string_view> TakeAttribute(std::string_view& html) {
  const char* const start = html.data();
  html.remove_prefix(1);  // a name may start with "="
  const std::string_view name(
      start, 1 + ConsumeUntil([](char c) { return EndsName(c) || c == '='; }, html).size());
  SkipSpaces(html);
  if (!html.starts_with('=')) return {name, {}};
  html.remove_prefix(1);
  SkipSpaces(html);
  if (!html.starts_with('"') && !html.starts_with('\''))
    return {name, ConsumeUntil([](char c) { return IsSpace(c) || c == '>'; }, html)};
  const std::string_view quote = Consume(1, html);
  return {name, ConsumeThrough(quote, html)};
}

// The name after `key`, as in `charset = "x"`.
std::string NameAfter(const char* key, std::string_view text) {
  const std::string lower = absl::AsciiStrToLower(std::string(text));
  const size_t at = lower.find(key);
  const size_t start =
      at == lower.npos ? at : lower.find_first_not_of(" \t\r\n=\"'", at + std::strlen(key));
  return start == lower.npos
             ? ""
             : lower.substr(start, lower.find_first_of(" \t\r\n\"';/?>", start) - start);
}

// Whether `html` starts with `opening` ("<" or "</") and the whole of `name`, in any case.
bool StartsWithName(std::string_view opening, std::string_view name, std::string_view html) {
  const size_t end = opening.size() + name.size();
  return end < html.size() && html.starts_with(opening) && EndsName(html[end]) &&
         std::ranges::equal(html.substr(opening.size(), name.size()), name, {},
                            absl::ascii_tolower);
}

// Inside "<!--" and "-->", a script may write another, whose end tag is not its own.
size_t ScriptSize(std::string_view html) {
  bool in_comment = false;
  bool in_inner_script = false;
  for (size_t at = 0; at < html.size(); ++at) {
    const std::string_view rest = html.substr(at);
    if (rest.starts_with("<!--")) {
      in_comment = true;
    } else if (rest.starts_with("-->")) {
      in_comment = in_inner_script = false;
    } else if (in_comment && StartsWithName("<", "script", rest)) {
      in_inner_script = true;
    } else if (StartsWithName("</", "script", rest)) {
      if (!in_inner_script) return at;
      in_inner_script = false;
    }
  }
  return html.size();
}

}  // namespace

bool IsInline(std::string_view name) {
  static constexpr std::string_view kInline[] = {
      "a",    "abbr", "acronym", "b",  "bdi",  "bdo",   "big",  "cite",   "code",
      "data", "del",  "dfn",     "em", "font", "i",     "ins",  "kbd",    "mark",
      "nobr", "q",    "ruby",    "s",  "samp", "small", "span", "strike", "strong",
      "sub",  "sup",  "time",    "tt", "u",    "var",   "wbr"};
  static_assert(std::ranges::is_sorted(kInline));
  return std::ranges::binary_search(kInline, name);
}

bool StartsWithTag(std::string_view html) {
  const size_t name = html.starts_with("</") ? 2 : 1;
  return html.starts_with('<') && name < html.size() && absl::ascii_isalpha(html[name]);
}

HtmlTag ConsumeTag(std::string_view& html) {
  HtmlTag tag = {.is_end = html.starts_with("</")};
  html.remove_prefix(tag.is_end ? 2 : 1);
  tag.name = ConsumeUntil(EndsName, html);
  absl::AsciiStrToLower(&tag.name);
  const std::string_view after_name = html;
  while (!html.empty() && !html.starts_with('>')) {
    tag.is_empty = html.starts_with("/>");
    if (EndsName(html[0])) {
      html.remove_prefix(1);
    } else {
      TakeAttribute(html);
    }
  }
  tag.attributes = after_name.substr(0, after_name.size() - html.size());
  Consume(1, html);
  return tag;
}

std::optional<HtmlAttribute> ConsumeAttribute(std::string_view& html) {
  ConsumeUntil([](char c) { return !IsSpace(c) && c != '/'; }, html);
  if (html.empty() || html.starts_with('>')) return std::nullopt;
  const auto [name, value] = TakeAttribute(html);
  return HtmlAttribute{absl::AsciiStrToLower(std::string(name)), value};
}

std::string DeclaredEncoding(std::string_view html) {
  std::string name =
      html.starts_with("<?xml") ? NameAfter("encoding", html.substr(0, html.find('>'))) : "";
  while (name.empty() && !html.empty()) {
    if (!StartsWithTag(html)) {
      if (!ConsumeComment(html)) Consume(html.find('<', 1), html);
    } else if (const HtmlTag tag = ConsumeTag(html); tag.name == "meta") {
      name = NameAfter("charset", tag.attributes);
    }
  }
  // A page that could declare it in ASCII is not in UTF-16; and browsers read ASCII as Windows'
  // own.
  return name.starts_with("utf") ? "" : name.ends_with("ascii") ? "windows-1252" : name;
}

bool ConsumeComment(std::string_view& html) {
  if (html.starts_with("<!--")) {
    size_t at = html.find("--");  // the opening dashes count towards "-->", but not "--!>"
    while (at != html.npos && !html.substr(at).starts_with("-->") &&
           !(at >= 4 && html.substr(at).starts_with("--!>"))) {
      at = html.find("--", at + 1);
    }
    Consume(at, html);
    ConsumeThrough(">", html);
    return true;
  }
  const bool nameless_end_tag = html.size() > 2 && html.starts_with("</") && !StartsWithTag(html);
  if (!html.starts_with("<!") && !html.starts_with("<?") && !nameless_end_tag) return false;
  ConsumeThrough(">", html);
  return true;
}

std::string_view ConsumeThrough(std::string_view end, std::string_view& html) {
  const std::string_view before = Consume(html.find(end), html);
  Consume(end.size(), html);
  return before;
}

std::string_view ConsumeRawText(std::string_view name, std::string_view& html) {
  if (name == "script") return Consume(ScriptSize(html), html);
  if (name == "plaintext") return Consume(html.size(), html);  // it has no end tag
  size_t at = html.find('<');
  while (at != html.npos && !StartsWithName("</", name, html.substr(at))) {
    at = html.find('<', at + 1);
  }
  return Consume(at, html);
}

}  // namespace docsim
