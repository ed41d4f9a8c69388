#ifndef DOCSIM_INDEX_INPUT_PAGE_H_
#define DOCSIM_INDEX_INPUT_PAGE_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "index/input/input_buffer.h"

namespace docsim {

// A file that is one document.
struct Page {
  std::optional<std::string> title;  // that its markup gives
  std::string text;
  std::vector<Field> front_matter;
};

// Reads all of `input` in a format that IsPage. After an error, input.line() is the line of the
// fault. Errors name no file.
absl::StatusOr<Page> ReadPage(InputBuffer& input, Format format, const std::string& encoding);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_PAGE_H_
