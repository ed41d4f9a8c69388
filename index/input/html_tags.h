#ifndef DOCSIM_INDEX_INPUT_HTML_TAGS_H_
#define DOCSIM_INDEX_INPUT_HTML_TAGS_H_

#include <optional>
#include <string>
#include <string_view>

namespace docsim {

// HTML5's rules for where a piece of markup ends. Each function removes one piece from the start of
// `html`; a piece that is never closed reaches to the end, as in a browser.

struct HtmlTag {
  std::string name;  // in lower case
  bool is_end = false;
  bool is_empty = false;        // ends with "/>"
  std::string_view attributes;  // as they are written
};

// Whether the element may stand inside a word.
bool IsInline(std::string_view name);

// The reading that is printed above a ruby's text, and the brackets around it.
inline bool IsAnnotation(std::string_view name) { return name == "rt" || name == "rp"; }

bool StartsWithTag(std::string_view html);

// Requires StartsWithTag(html).
HtmlTag ConsumeTag(std::string_view& html);

struct HtmlAttribute {
  std::string name;        // in lower case
  std::string_view value;  // with its references as they are written
};

// Nullopt at the end of the tag, whose ">" is left.
std::optional<HtmlAttribute> ConsumeAttribute(std::string_view& html);

// What an XML declaration or a <meta> names as the page's encoding, or "".
std::string DeclaredEncoding(std::string_view html);

// Removes a comment, a doctype or a processing instruction. False if there is none.
bool ConsumeComment(std::string_view& html);

// Returns what comes before `end`, and removes both.
std::string_view ConsumeThrough(std::string_view end, std::string_view& html);

// Returns the content of an element that holds no markup, such as a script. Its end tag is left.
std::string_view ConsumeRawText(std::string_view name, std::string_view& html);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_HTML_TAGS_H_
