#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "docsim/message.h"

namespace docsim {
namespace {

// The payload has a line for each option, which says where the status's message spells it:
//
//   offset ' ' name ' ' value
constexpr char kOptionsPayload[] = "docsim/options";

}  // namespace

std::string AsPlainName(const OptionName& option) {
  return absl::StrCat("`", option.name, option.value.empty() ? "" : "=", option.value, "`");
}

void Message::Append(const Message& other) {
  for (const auto& [at, option] : other.mentions_) mentions_.push_back({text_.size() + at, option});
  text_ += other.text_;
}

void Message::Append(const absl::Status& status) {
  const std::string spelled(status.message());
  const std::string payload(status.GetPayload(kOptionsPayload).value_or(absl::Cord()));
  size_t copied = 0;
  for (const absl::string_view line : absl::StrSplit(payload, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(' ', 2));
    size_t at = 0;
    if (parts.size() != 3 || !absl::SimpleAtoi(parts[0], &at) || at < copied) break;
    const OptionName option{parts[1], parts[2]};
    const size_t end = at + AsPlainName(option).size();
    if (end > spelled.size()) break;  // a caller has put the payload on another message
    text_.append(spelled, copied, at - copied);
    Append(option);
    copied = end;
  }
  text_.append(spelled, copied);
}

std::string Message::Spell(OptionSpeller speller) const {
  std::string spelled;
  size_t copied = 0;
  for (const auto& [at, option] : mentions_) {
    spelled.append(text_, copied, at - copied).append(speller(option));
    copied = at;
  }
  return spelled.append(text_, copied);
}

std::vector<OptionName> Message::options() const {
  std::vector<OptionName> options;
  options.reserve(mentions_.size());
  for (const Mention& mention : mentions_) options.push_back(mention.option);
  return options;
}

absl::Status Message::ToStatus(absl::StatusCode code) const {
  absl::Status status(code, Spell());
  std::string payload;
  size_t inserted = 0;
  for (const auto& [at, option] : mentions_) {
    absl::StrAppend(&payload, at + inserted, " ", option.name, " ", option.value, "\n");
    inserted += AsPlainName(option).size();
  }
  if (!payload.empty()) status.SetPayload(kOptionsPayload, absl::Cord(payload));
  return status;
}

}  // namespace docsim
