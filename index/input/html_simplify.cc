#include "index/input/html_simplify.h"

#include <algorithm>
#include <functional>
#include <initializer_list>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/hash_table.h"
#include "base/utf8.h"
#include "index/input/html_references.h"
#include "index/input/html_roles.h"
#include "index/input/html_tags.h"

namespace docsim {
namespace {

// libxml2 2.9 keeps names in a hash table that stops growing, and reads 100 bytes of each.
constexpr size_t kMaxTagNames = 16384;
constexpr size_t kMaxNameBytes = 64;

constexpr std::string_view kUnseenRawText[] = {"iframe", "noembed", "noframes", "script", "style"};
// A browser lets neither the start nor the end of these cut a page's text.
constexpr std::string_view kOutermost[] = {"body", "head", "html"};
// The elements without an end tag that HTML 4 lacks.
constexpr std::string_view kNewVoid[] = {"embed", "keygen", "source", "track", "wbr"};
// A browser breaks the line at these end tags even if they match no start tag.
constexpr std::string_view kAlwaysBreaking[] = {"br", "h1", "h2", "h3", "h4", "h5", "h6", "p"};

bool IsAmong(std::string_view name, const auto& names) {
  return std::ranges::find(names, name) != std::end(names);
}

class Simplifier {
 public:
  explicit Simplifier(std::string_view html) : rest_(html) {
    page_.markup.reserve(html.size());
    // The byte-order mark fixes the encoding without a converter.
    page_.markup += "\ufeff<html><body>";
  }

  absl::StatusOr<SimpleHtml> Run() && {
    while (!rest_.empty()) {
      if (StartsWithTag(rest_)) {
        AddElement(ConsumeTag(rest_));
      } else if (open_foreign_ > 0 && rest_.starts_with("<![CDATA[")) {
        ConsumeThrough("CDATA[", rest_);
        AddLiteralText(ConsumeThrough("]]>", rest_));
      } else if (!ConsumeComment(rest_)) {
        const std::string_view text = rest_.substr(0, rest_.find('<', 1));
        rest_.remove_prefix(text.size());
        AddText(text);
      }
      if (open_.size() > kMaxTagNames) {
        return absl::InvalidArgumentError(absl::StrCat("the page is over the limit of ",
                                                       kMaxTagNames,
                                                       " tag names. Convert it to plain text."));
      }
    }
    return std::move(page_);
  }

 private:
  static void CountOpen(const HtmlTag& tag, size_t& open) {
    if (tag.is_end && open > 0) --open;
    if (!tag.is_end && !tag.is_empty) ++open;
  }

  // "<script/>" is empty, as in XHTML. By HTML's rule it would hide the rest of the page.
  void AddElement(HtmlTag tag) {
    const std::string_view name = tag.name;
    const bool has_content = !tag.is_end && !tag.is_empty;
    if (name == "svg" || name == "math") CountOpen(tag, open_foreign_);
    // As in a browser, these end a drawing that was left open.
    if (has_content && (name == "div" || IsAmong(name, kAlwaysBreaking))) open_foreign_ = 0;
    if (name == "template") {
      CountOpen(tag, open_templates_);
    } else if (name == "noscript") {
      if (has_content) SkipNoscript();
    } else if (IsAmong(name, kUnseenRawText)) {
      if (has_content) SkipRawText(name);
    } else if (name == "title" && open_foreign_ > 0) {
      tag.name = "desc";  // a drawing's title may hold markup
      AddTag(tag);
    } else if (name == "title" || name == "textarea") {
      AddTag(tag);
      if (has_content) AddText(ConsumeRawText(name, rest_));
    } else if (name == "xmp" || name == "plaintext") {
      AddTag({"pre", tag.is_end, tag.is_empty});
      if (has_content) AddLiteralText(ConsumeRawText(name, rest_));
    } else if (!IsAmong(name, kOutermost)) {
      tag.is_empty |= IsAmong(name, kNewVoid);
      AddTag(tag);
    }
  }

  // A drawing's end also ends a script or style that it left open.
  void SkipRawText(std::string_view name) {
    if (open_foreign_ == 0) return void(ConsumeRawText(name, rest_));
    SkipTo({name, "svg", "math"}, {});
  }

  // One that is never closed hides nothing: without scripts, a browser shows what follows.
  void SkipNoscript() {
    const std::string_view start = rest_;
    if (SkipTo({"noscript", "head"}, {"noscript", "body"}) != "/noscript") rest_ = start;
  }

  // Stops before the first such end tag or start tag, and returns "/name" or "name".
  std::string SkipTo(std::initializer_list<std::string_view> ends,
                     std::initializer_list<std::string_view> starts) {
    for (;; rest_.remove_prefix(1)) {
      rest_.remove_prefix(std::min(rest_.find('<'), rest_.size()));
      if (open_foreign_ > 0 && rest_.starts_with("<![CDATA[")) {
        rest_.remove_prefix(std::min(rest_.find("]]>"), rest_.size()));
      }
      if (rest_.empty()) return "";
      constexpr size_t kLongestSought = 12;
      std::string_view start = rest_.substr(0, kLongestSought);
      if (!StartsWithTag(start)) continue;
      const bool is_end = start[1] == '/';
      start.remove_prefix(is_end ? 2 : 1);
      const std::string name =
          absl::AsciiStrToLower(std::string(start.substr(0, start.find_first_of(" \t\n\f\r/>"))));
      if (IsAmong(name, is_end ? ends : starts)) return (is_end ? "/" : "") + name;
    }
  }

  void AddTag(const HtmlTag& tag) {
    if (open_templates_ > 0) return;
    const HtmlRole role = tag.is_end ? HtmlRole::kNone : RoleOf(tag);
    if (IsInline(tag.name) && tag.name != "ruby") return AddInlineTag(tag, role);
    hidden_inline_.clear();  // one that is never closed must not hide the page
    std::string name = tag.name.substr(0, kMaxNameBytes);
    std::ranges::replace_if(name, std::not_fn(absl::ascii_isalnum), '-');
    page_.markup.append(tag.is_end ? "</" : "<").append(name);
    if (role != HtmlRole::kNone) page_.markup.append(" ").append(1, static_cast<char>(role)) += ' ';
    page_.markup.append(tag.is_empty && !tag.is_end ? "/>" : ">");
    page_.end_tags += tag.is_end;
    // libxml2 drops an end tag that comes before that of a <div> within.
    size_t& open = open_[name];
    const bool breaks =
        open > 0 ? !IsInline(name) && !IsAnnotation(name) : IsAmong(name, kAlwaysBreaking);
    if (tag.is_end && breaks) page_.markup += "<br>";
    CountOpen(tag, open);
  }

  // These change no text, and old pages nest thousands by never closing one. So they become no
  // element.
  void AddInlineTag(const HtmlTag& tag, HtmlRole role) {
    if (hidden_inline_.empty() && role == HtmlRole::kHidden && !tag.is_empty) {
      hidden_inline_ = tag.name;
      open_hidden_inline_ = 0;
    }
    if (tag.name == hidden_inline_) {
      CountOpen(tag, open_hidden_inline_);
      if (open_hidden_inline_ == 0) hidden_inline_.clear();
    } else if (tag.name == "a" && (tag.is_end || IsLink(tag))) {
      page_.markup.append("<wbr ")
          .append(1, static_cast<char>(tag.is_end ? HtmlRole::kLinkEnd : HtmlRole::kLinkStart))
          .append(" />");
    }
  }

  static bool IsLink(const HtmlTag& tag) {
    for (std::string_view rest = tag.attributes; const auto attribute = ConsumeAttribute(rest);) {
      if (attribute->name == "href") return !tag.is_empty;
    }
    return false;
  }

  void AddText(std::string_view text) {
    for (size_t at = 0; (at = text.find('&')) != text.npos;) {
      AddLiteralText(text.substr(0, at));
      text.remove_prefix(at);
      for (const char32_t code : ConsumeCharacterReference(text)) AddCharacter(code);
    }
    AddLiteralText(text);
  }

  void AddLiteralText(std::string_view text) {
    for (size_t at = 0; at < text.size();) AddCharacter(NextCodePoint(text, at));
  }

  void AddCharacter(UChar32 code) {
    if (open_templates_ > 0 || !hidden_inline_.empty() || code == 0) return;
    if (code == '&' || code == '<') {
      page_.markup += code == '&' ? "&amp;" : "&lt;";
      ++page_.text_bytes;
      return;
    }
    if (code == '\t' || code == '\n' || code == '\f' || code == '\r') code = ' ';
    // libxml2 may delete a control character, which would join the words around it.
    if (code < ' ' || (code >= 0x7f && code < 0xa0) || U_IS_UNICODE_NONCHAR(code)) code = 0xfffd;
    AppendCodePoint(code, page_.markup);
    page_.text_bytes += U8_LENGTH(code);
  }

  std::string_view rest_;
  SimpleHtml page_;
  HashMap<std::string, size_t> open_;  // by name
  size_t open_foreign_ = 0;            // <svg> and <math>
  size_t open_templates_ = 0;
  std::string hidden_inline_;  // the name of the inline element that hides the text, if one does
  size_t open_hidden_inline_ = 0;
};

}  // namespace

absl::StatusOr<SimpleHtml> SimplifyHtml(std::string_view html) { return Simplifier(html).Run(); }

}  // namespace docsim
