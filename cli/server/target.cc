#include "cli/server/target.h"

#include <charconv>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "docsim/suggest.h"

namespace docsim::cli {

absl::StatusOr<std::string> Unescaped(std::string_view text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    if (byte == '%') {
      const std::string_view digits = text.substr(at + 1, 2);
      if (digits.size() < 2 ||
          std::from_chars(digits.begin(), digits.end(), byte, 16).ptr != digits.end())
        return absl::InvalidArgumentError("the URL has a % without two hex digits. Write % as %25");
      at += 2;
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

absl::StatusOr<service::GivenOptions> ReadParameters(std::string_view query,
                                                     std::span<const service::Option> known) {
  service::GivenOptions::WordsByName words;
  const std::string spaced = absl::StrReplaceAll({query.data(), query.size()}, {{"+", " "}});
  for (const absl::string_view part : absl::StrSplit(spaced, '&', absl::SkipEmpty())) {
    const std::pair<std::string, std::string> pair = absl::StrSplit(part, absl::MaxSplits('=', 1));
    const service::Option* const option = service::Find(known, pair.first);
    if (known.empty()) return BadArgument("this route takes no parameter");
    if (option == nullptr) {  // what was sent is not repeated: it may be the token
      const service::Texts names = service::NamesOf(known);
      return BadArgument("a parameter is unknown.", DidYouMean(pair.first, names),
                         " Those of this route are ", absl::StrJoin(names, ", "));
    }
    ASSIGN_OR_RETURN(std::string word, Unescaped(pair.second));
    bool is_on = true;
    if (option->is_switch() && !word.empty() && !absl::SimpleAtob(word, &is_on))
      return BadArgument(option->Mention(), " needs true or false");
    if (is_on) words[option->name].push_back(std::move(word));
  }
  service::GivenOptions given;
  RETURN_IF_ERROR(given.Read(known, std::move(words), AsPlainName));
  return given;
}

}  // namespace docsim::cli
