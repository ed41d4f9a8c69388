#include "index/input/html_roles.h"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"

namespace docsim {
namespace {

constexpr std::string_view kFrameElements[] = {"aside", "button", "dialog", "footer",
                                               "nav",   "search", "select"};
constexpr std::string_view kFrameRoles[] = {"banner", "complementary", "contentinfo", "dialog",
                                            "menu",   "menubar",       "navigation",  "search"};
// Classes and ids, as sites and the generators of manuals use them, in lower case and without "-"
// or "_".
constexpr std::string_view kFrameNames[] = {"breadcrumb",
                                            "breadcrumbs",
                                            "catlinks",
                                            "comments",
                                            "cookiebanner",
                                            "cookienotice",
                                            "footer",
                                            "mainmenu",
                                            "mainnav",
                                            "masthead",
                                            "menu",
                                            "mobilenav",
                                            "msearchresultswindow",
                                            "nav",
                                            "navbar",
                                            "navfooter",
                                            "navheader",
                                            "navigation",
                                            "navlinks",
                                            "navpanel",
                                            "navpath",
                                            "pagefooter",
                                            "pagination",
                                            "printfooter",
                                            "relatedposts",
                                            "sharedaddy",
                                            "sidebar",
                                            "sitefooter",
                                            "siteheader",
                                            "sitenav",
                                            "sitesub",
                                            "sphinxsidebar",
                                            "titlearea",
                                            "topbar",
                                            "topnav"};
constexpr std::string_view kNoteNames[] = {"admonition", "callout", "note",
                                           "tip",        "topic",   "warning"};
// For screen readers alone, shown only under the pointer, or no part of the text.
constexpr std::string_view kHiddenNames[] = {"copiableanchor", "headerlink",    "linenos",
                                             "mweditsection",  "mwjumplink",    "screenreadertext",
                                             "sronly",         "visuallyhidden"};
// A heading's id or a section's is its subject, which may well be "navigation".
constexpr std::string_view kLayoutElements[] = {"address", "div", "ol", "p", "table", "td", "ul"};

bool HoldsName(std::string_view name, std::span<const std::string_view> names) {
  return std::ranges::contains(names, name);
}

bool HoldsAnyName(std::string_view list, std::span<const std::string_view> names) {
  std::string name;
  for (const char c : list) {
    if (!absl::ascii_isspace(c)) {
      if (c != '-' && c != '_') name += absl::ascii_tolower(c);
    } else if (HoldsName(std::exchange(name, {}), names)) {
      return true;
    }
  }
  return HoldsName(name, names);
}

bool IsUndisplayed(std::string_view style) {
  std::string plain = absl::AsciiStrToLower(std::string(style));
  std::erase_if(plain, absl::ascii_isspace);
  return plain.contains("display:none") || plain.contains("visibility:hidden");
}

}  // namespace

HtmlRole RoleOf(const HtmlTag& tag) {
  std::string_view role, id, classes;
  bool is_hidden = false;
  for (std::string_view rest = tag.attributes; const auto attribute = ConsumeAttribute(rest);) {
    const auto& [name, value] = *attribute;
    if (name == "role") role = value;
    if (name == "id") id = value;
    if (name == "class") classes = value;
    is_hidden |= (name == "hidden" && value != "until-found") ||
                 (name == "aria-hidden" && value == "true") ||
                 (name == "style" && IsUndisplayed(value));
  }
  if ((is_hidden && role != "tabpanel") || HoldsAnyName(classes, kHiddenNames))
    return HtmlRole::kHidden;
  if (tag.name == "main" || role == "main") return HtmlRole::kMain;
  if (tag.name == "article" || role == "article") return HtmlRole::kArticle;
  // Generators of manuals set footnotes and notes aside.
  const bool is_note = role == "note" || role.starts_with("doc-") ||
                       classes.starts_with("footnote") || HoldsAnyName(classes, kNoteNames);
  if ((HoldsName(tag.name, kFrameElements) && !is_note) || HoldsAnyName(role, kFrameRoles))
    return HtmlRole::kFrame;
  if (tag.name == "header") return HtmlRole::kHeader;
  if (!HoldsName(tag.name, kLayoutElements) || classes.starts_with("sect")) return HtmlRole::kNone;
  if (id == "header" || classes == "header") return HtmlRole::kHeader;
  return HoldsAnyName(id, kFrameNames) || HoldsAnyName(classes, kFrameNames) ? HtmlRole::kFrame
                                                                             : HtmlRole::kNone;
}

}  // namespace docsim
