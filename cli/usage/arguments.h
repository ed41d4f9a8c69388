#ifndef DOCSIM_CLI_USAGE_ARGUMENTS_H_
#define DOCSIM_CLI_USAGE_ARGUMENTS_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "cli/usage/command.h"
#include "service/given_options.h"
#include "service/option.h"

namespace docsim::cli {

template <typename... Values>
absl::Status UsageError(const absl::FormatSpec<Values...>& format, const Values&... values) {
  return absl::InvalidArgumentError(absl::StrFormat(format, values...));
}

// What follows the command's name.
class Arguments : public service::GivenOptions {
 public:
  // Checks the words against `command`. With --help, operands may be missing.
  static absl::StatusOr<Arguments> Parse(const Command& command, std::span<char* const> words);

  const std::vector<std::string>& operands() const { return operands_; }
  bool json() const { return Has(kJson); }

  // An error if `option` is given together with one of `others`.
  absl::Status Exclusive(const Option& option, const std::vector<Option>& others) const;

 private:
  std::vector<std::string> operands_;
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_USAGE_ARGUMENTS_H_
