#include "index/input/page.h"

#include <string_view>
#include <utility>

#include "base/utf8.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/input/decode.h"
#include "index/input/front_matter.h"
#include "index/input/html.h"
#include "index/input/html_tags.h"
#include "index/input/input_file.h"
#include "index/input/markdown.h"
#include "index/input/record_errors.h"
#include "index/input/template_tags.h"

namespace docsim {
namespace {

absl::Status FillWhole(InputBuffer& input) {
  while (input.Fill()) {
  }
  return absl::IsOutOfRange(input.status()) ? BadArgument(input.status()) : input.status();
}

size_t ValidPrefixSize(std::string_view text) {
  size_t size = 0;
  for (size_t at = 0; at < text.size() && NextCodePoint(text, at) >= 0;) size = at;
  return size;
}

// A page that was saved again as UTF-8 often keeps its old declaration, so that counts only for
// other bytes, or for the escapes of ISO 2022.
absl::StatusOr<std::string> DecodeAsDeclared(InputBuffer& input) {
  const std::string_view bytes = input.view();
  if (IsUtf8(bytes) && !bytes.contains("\x1b$")) return "";
  std::string declared = DeclaredEncoding(bytes);
  if (declared.empty() || !CheckEncoding(declared).ok()) return "";
  ASSIGN_OR_RETURN(input, Decode(BufferOf(std::string(bytes)), declared));
  RETURN_IF_ERROR(FillWhole(input));
  return declared;
}

}  // namespace

absl::StatusOr<Page> ReadPage(InputBuffer& input, Format format, const std::string& encoding) {
  RETURN_IF_ERROR(FillWhole(input));
  std::string used_encoding = encoding;
  if (format == Format::kHtml && encoding.empty()) {
    ASSIGN_OR_RETURN(used_encoding, DecodeAsDeclared(input));
  }
  if (!IsUtf8(input.view())) {
    input.Consume(ValidPrefixSize(input.view()));
    return WrongEncodingError(used_encoding);
  }
  std::string text = WithLfLineEnds(input.view());
  if (format == Format::kText) return Page{.text = std::move(text)};

  FrontMatter front = ReadFrontMatter(text);
  if (!front.fault.empty()) {
    while (input.line() < front.fault_line && !input.view().empty()) input.Consume(1);
    return BadArgument("broken front matter: ", front.fault, ". Correct it, or pass ", SkipBad(),
                       ".");
  }
  std::string body = std::move(text.erase(0, front.size));
  if (format == Format::kMarkdown || front.size > 0) body = WithoutTemplateTags(body);
  ASSIGN_OR_RETURN(Prose prose, format == Format::kHtml
                                    ? ProseOfHtml(body, HtmlExtent::kMainContent)
                                    : ProseOfMarkdown(body));
  return Page{std::move(prose.title), std::move(prose.text), std::move(front.fields)};
}

}  // namespace docsim
