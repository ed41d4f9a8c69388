#ifndef DOCSIM_MESSAGE_H_
#define DOCSIM_MESSAGE_H_

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace docsim {

// An option that a message names, such as {"min_score"} or {"measure", "euclidean"}.
struct OptionName {
  static constexpr char kOn[] = "true";  // the value of a switch

  std::string name;   // as in requests and Python
  std::string value;  // empty if the message advises none
};

// How one front end writes an option: --min-score, :min-score or "min_score".
using OptionSpeller = std::string (*)(const OptionName&);

// `min_score` or `measure=euclidean`, as in absl::Status::message.
std::string AsPlainName(const OptionName& option);

// Words for a user, in which options are data until a front end spells them.
class Message {
 public:
  // Joins strings, numbers, OptionNames, Messages, and the messages of statuses.
  template <typename... Parts>
  explicit Message(const Parts&... parts) {
    (Append(parts), ...);
  }

  std::string Spell(OptionSpeller speller = AsPlainName) const;
  std::vector<OptionName> options() const;

  // An error from which Message(status) gives this back.
  absl::Status ToStatus(absl::StatusCode code) const;

 private:
  struct Mention {
    size_t at = 0;  // in `text_`
    OptionName option;
  };

  void Append(const OptionName& option) { mentions_.push_back({text_.size(), option}); }
  void Append(const Message& other);
  void Append(const absl::Status& status);
  template <typename Part>
  void Append(const Part& part) {
    if constexpr (std::is_convertible_v<const Part&, std::string_view>) {
      text_ += std::string_view(part);
    } else {
      absl::StrAppend(&text_, part);
    }
  }

  std::string text_;  // without the options
  std::vector<Mention> mentions_;
};

template <typename... Parts>
absl::Status MakeError(absl::StatusCode code, const Parts&... parts) {
  return Message(parts...).ToStatus(code);
}

template <typename... Parts>
absl::Status BadArgument(const Parts&... parts) {
  return MakeError(absl::StatusCode::kInvalidArgument, parts...);
}

}  // namespace docsim

#endif  // DOCSIM_MESSAGE_H_
