#ifndef DOCSIM_CLI_USAGE_ARGUMENTS_H_
#define DOCSIM_CLI_USAGE_ARGUMENTS_H_

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "cli/usage/command.h"

namespace docsim::cli {

template <typename... Values>
absl::Status UsageError(const absl::FormatSpec<Values...>& format, const Values&... values) {
  return absl::InvalidArgumentError(absl::StrFormat(format, values...));
}

// `subject` names the flag or key in the error.
absl::StatusOr<uint64_t> ParseCount(std::string_view subject, std::string_view text, uint64_t min,
                                    uint64_t max);
// A finite number, not below 0.
absl::StatusOr<double> ParseAmount(std::string_view subject, std::string_view text);

// What follows the command's name.
class Arguments {
 public:
  // Checks the words against `command`. With --help, operands may be missing.
  static absl::StatusOr<Arguments> Parse(const Command& command, std::span<char* const> words);

  const std::vector<std::string>& operands() const { return operands_; }
  bool json() const { return Has(kJson); }
  int threads() const { return threads_; }
  size_t memory() const { return memory_; }  // 0 for the default

  bool Has(const Flag& flag) const { return values_.contains(flag.name); }
  std::vector<std::string> All(const Flag& flag) const;
  std::optional<std::string> Text(const Flag& flag) const;
  absl::StatusOr<std::optional<double>> Amount(const Flag& flag) const;

  template <typename Integer>
  absl::StatusOr<std::optional<Integer>> Count(const Flag& flag, Integer min = 1) const {
    if (!Has(flag)) return std::nullopt;
    const absl::StatusOr<uint64_t> count =
        ParseCount(flag.name, All(flag).front(), min, std::numeric_limits<Integer>::max());
    if (!count.ok()) return count.status();
    return static_cast<Integer>(*count);
  }

  // The flag's value as `parse` reads it.
  template <typename Value>
  absl::StatusOr<std::optional<Value>> Parsed(
      const Flag& flag, absl::StatusOr<Value> (*parse)(std::string_view)) const {
    if (!Has(flag)) return std::nullopt;
    absl::StatusOr<Value> value = parse(All(flag).front());
    if (!value.ok()) return value.status();
    return *std::move(value);
  }

  // An error if `flag` is given together with one of `others`.
  absl::Status Exclusive(const Flag& flag, std::initializer_list<Flag> others) const;

 private:
  std::vector<std::string> operands_;
  std::map<std::string_view, std::vector<std::string>> values_;
  int threads_ = 0;
  size_t memory_ = 0;
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_USAGE_ARGUMENTS_H_
