#include "cli/usage/arguments.h"

#include <charconv>
#include <cmath>

#include "docsim/status_macros.h"

namespace docsim::cli {

absl::StatusOr<uint64_t> ParseCount(std::string_view subject, std::string_view text, uint64_t min,
                                    uint64_t max) {
  uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (error == std::errc::result_out_of_range || count > max) {
    return UsageError("%s can be at most %d, not %s", subject, max, text);
  }
  if (error != std::errc() || end != text.end() || count < min) {
    return UsageError("%s needs a whole number of at least %d, not \"%s\"", subject, min, text);
  }
  return count;
}

absl::StatusOr<double> ParseAmount(std::string_view subject, std::string_view text) {
  double amount = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), amount);
  if (error != std::errc() || end != text.end() || !std::isfinite(amount) || amount < 0) {
    return UsageError("%s needs a number that is not negative, such as 0.5, not \"%s\"", subject,
                      text);
  }
  return amount;
}

std::vector<std::string> Arguments::All(const Flag& flag) const {
  return Has(flag) ? values_.at(flag.name) : std::vector<std::string>();
}

std::optional<std::string> Arguments::Text(const Flag& flag) const {
  if (!Has(flag)) return std::nullopt;
  return values_.at(flag.name).front();
}

absl::StatusOr<std::optional<double>> Arguments::Amount(const Flag& flag) const {
  if (!Has(flag)) return std::nullopt;
  ASSIGN_OR_RETURN(const double amount, ParseAmount(flag.name, All(flag).front()));
  return amount;
}

absl::Status Arguments::Exclusive(const Flag& flag, std::initializer_list<Flag> others) const {
  for (const Flag& other : others) {
    if (Has(flag) && Has(other)) {
      return UsageError("%s does not go with %s. Give one of them.", flag.name, other.name);
    }
  }
  return absl::OkStatus();
}

}  // namespace docsim::cli
