#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_split.h"
#include "base/quote.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "index/input/record_errors.h"

namespace docsim {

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
