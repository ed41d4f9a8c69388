#ifndef DOCSIM_INDEX_FORMAT_DOCUMENT_PAGES_H_
#define DOCSIM_INDEX_FORMAT_DOCUMENT_PAGES_H_

#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "index/format/string_page.h"

namespace docsim {

// A page of SegmentPart::kNames has three strings for each document:
//
//   | id | title, or absent | label, or absent | id | ...
struct Names {
  static constexpr size_t kStrings = 3;

  std::string_view id;
  std::optional<std::string_view> title;
  std::optional<std::string_view> label;

  static Names At(const Strings& page, size_t i) {
    return {page[kStrings * i].value_or(""), page[kStrings * i + 1], page[kStrings * i + 2]};
  }
};

void AppendNames(const Document& document, Strings& out);

// A page of SegmentPart::kFields has one: a serialised proto::Fields, or absent if there are none.
void AppendFields(const Document& document, Strings& out);
absl::Status DecodeFields(std::optional<std::string_view> bytes, Document& document);  // and origin

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_DOCUMENT_PAGES_H_
