// A page is refused, or gives UTF-8 and fields that read back from their JSON.

#include <cstdint>
#include <cstdlib>

#include "index/fields/printed_value.h"
#include "index/input/page.h"
#include "tests/fuzz/records.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace std::string_literals;
  const std::string body(reinterpret_cast<const char*>(data), size);
  for (const std::string& bytes :
       {body, "---\n"s + body + "\n---\nx", "+++\n"s + body + "\n+++\nx"}) {
    docsim::InputBuffer input(std::make_unique<docsim::PieceSource>(bytes, bytes.size()));
    const auto page = docsim::ReadPage(input, docsim::Format::kMarkdown, "");
    if (!page.ok()) continue;
    docsim::Document document{"a", page->text, page->title};
    for (const docsim::Field& field : page->front_matter) {
      if (!docsim::IsUtf8(field.key)) std::abort();
      if (field.value != "null")
        document.fields.push_back(
            {std::to_string(document.fields.size()), field.value, field.is_json});
    }
    docsim::CheckRoundTrip({document});
  }
  const auto printed = docsim::IsUtf8(body) ? docsim::PrintedAsJson(body) : std::nullopt;
  if (printed) docsim::CheckRoundTrip({{.id = "a", .fields = {{"list", *printed, true}}}});
  return 0;
}
