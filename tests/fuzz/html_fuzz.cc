// Any page that is too short to reach a limit gives UTF-8 text with single separators.

#include <cstdint>
#include <cstdlib>

#include "base/utf8.h"
#include "index/input/html.h"
#include "index/input/html_tags.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size > 16384) return 0;
  const std::string_view html(reinterpret_cast<const char*>(data), size);
  docsim::DeclaredEncoding(html);
  const auto extent = size % 2 == 0 ? docsim::HtmlExtent::kAll : docsim::HtmlExtent::kMainContent;
  const docsim::Prose prose = docsim::ProseOfHtml(html, extent).value();
  const std::string& text = prose.text;
  if (!docsim::IsUtf8(prose.title.value_or(""))) std::abort();
  if (!docsim::IsUtf8(text)) std::abort();
  for (const char* separators : {"  ", " \n", "\n ", "\n\n"}) {
    if (text.contains(separators)) std::abort();
  }
  return 0;
}
