#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "docsim/input.h"
#include "docsim/status_macros.h"
#include "index/input/decode.h"
#include "index/input/file_type.h"
#include "index/input/input_buffer.h"
#include "index/input/input_file.h"
#include "index/input/record_errors.h"

namespace docsim {

absl::StatusOr<std::string> ReadText(const std::filesystem::path& path,
                                     const InputOptions& options) {
  RETURN_IF_ERROR(CheckEncoding(options.encoding));
  const InputFile file = {path};
  const FileType type = TypeOf(path);
  uint64_t bytes_read = 0;
  absl::StatusOr<InputBuffer> input = type.foreign != nullptr && !options.format
                                          ? UnreadFormatError(*type.foreign)
                                          : OpenInput(file, options.encoding, bytes_read);
  if (input.status().code() == kUnreadFormat) {
    input = AsFatal(input.status());
  }
  if (!input.ok()) return At(file.Name(), input.status());
  const Format format = options.format.value_or(type.format.value_or(Format::kText));
  absl::StatusOr<std::string> text = ReadWhole(*input, format, options.encoding);
  if (!text.ok()) return At(Place(file.Name(), input->line()), text.status());
  return text;
}

}  // namespace docsim
