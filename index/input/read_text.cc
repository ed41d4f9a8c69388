#include <filesystem>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_split.h"
#include "base/quote.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/settings.h"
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

absl::StatusOr<StopWords> LoadStopWords(std::string_view name_or_path) {
  if (name_or_path == "none") return StopWords{};
  if (name_or_path == "english") return StopWords{StopWords::Kind::kEnglish, {}};
  const absl::StatusOr<std::string> text = ReadText(name_or_path, {.format = Format::kText});
  if (absl::IsNotFound(text.status())) {
    return At(Printable(name_or_path),
              MakeError(absl::StatusCode::kNotFound, "no such file. ", OptionName{"stop_words"},
                        " takes english, none or a file."));
  }
  RETURN_IF_ERROR(text.status());
  StopWords stop_words = {StopWords::Kind::kCustom, {}};
  for (absl::string_view line : absl::StrSplit(*text, '\n')) {
    for (absl::string_view word :
         absl::StrSplit(line, absl::ByAnyChar(" \t,"), absl::SkipEmpty())) {
      if (word.front() == '#' || word.front() == '|') break;  // a comment; "|" is Snowball's mark
      stop_words.words.emplace_back(word);
    }
  }
  return stop_words;
}

}  // namespace docsim
