#ifndef DOCSIM_CLI_USAGE_ARGUMENTS_H_
#define DOCSIM_CLI_USAGE_ARGUMENTS_H_

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "cli/usage/command.h"
#include "service/option.h"

namespace docsim::cli {

template <typename... Values>
absl::Status UsageError(const absl::FormatSpec<Values...>& format, const Values&... values) {
  return absl::InvalidArgumentError(absl::StrFormat(format, values...));
}

// What follows the command's name.
class Arguments {
 public:
  // Checks the words against `command`. With --help, operands may be missing.
  static absl::StatusOr<Arguments> Parse(const Command& command, std::span<char* const> words);

  const std::vector<std::string>& operands() const { return operands_; }
  // What the flags of service/options.h set.
  const service::Options& options() const { return options_; }
  bool json() const { return Has(kJson); }

  bool Has(const Option& option) const { return values_.contains(option.name); }

  // `Value` must be that of the option's kind.
  template <typename Value>
  std::optional<Value> Get(const Option& option) const {
    if (!Has(option)) return std::nullopt;
    return std::get<Value>(values_.at(option.name));
  }

  // As they were typed; a switch has one that is empty.
  service::Texts WordsOf(const Option& option) const;

  // An error if `option` is given together with one of `others`.
  absl::Status Exclusive(const Option& option, const std::vector<Option>& others) const;

 private:
  std::vector<std::string> operands_;
  std::map<std::string_view, service::OptionValue> values_;
  std::map<std::string_view, service::Texts> words_;
  service::Options options_{.input = {.speller = service::AsFlag}};
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_USAGE_ARGUMENTS_H_
