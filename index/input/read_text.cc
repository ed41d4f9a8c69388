#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "docsim/input.h"
#include "docsim/status_macros.h"
#include "index/input/column_plan.h"
#include "index/input/decode.h"
#include "index/input/file_type.h"
#include "index/input/input_buffer.h"
#include "index/input/input_file.h"
#include "index/input/page.h"
#include "index/input/record_errors.h"

namespace docsim {

absl::StatusOr<std::string> ReadText(const std::filesystem::path& path,
                                     const InputOptions& options) {
  RETURN_IF_ERROR(CheckEncoding(options.encoding));
  const InputFile file = {path};
  const FileType type = TypeOf(path.native());
  uint64_t bytes_read = 0;
  absl::StatusOr<InputBuffer> input = type.foreign != nullptr && !options.format
                                          ? UnreadFormatError(*type.foreign)
                                          : OpenInput(file, options.encoding, bytes_read);
  if (input.status().code() == kUnreadFormat) {
    input = AsFatal(input.status());
  }
  if (!input.ok()) return At(file.Name(), input.status());
  const Format format = options.format.value_or(type.format.value_or(Format::kText));
  absl::StatusOr<Page> page =
      ReadPage(*input, IsPage(format) ? format : Format::kText, options.encoding);
  if (!page.ok()) return At(Place(file.Name(), input->line()), page.status());
  for (const Field& field : page->front_matter) {
    if (FoldName(field.key) == "title") page->title = field.value;
  }
  if (!page->title || page->text.starts_with(*page->title)) return std::move(page->text);
  return *page->title + "\n" + page->text;
}

}  // namespace docsim
