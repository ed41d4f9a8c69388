#include "index/fields/scalar.h"

#include <charconv>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"

namespace docsim {
namespace {

bool ReadNumber(std::string_view text, Scalar& out) {
  const bool has_sign = text.starts_with('+') || text.starts_with('-');
  const std::string_view digits = text.substr(has_sign ? 1 : 0);
  if (digits.empty() || !(absl::ascii_isdigit(digits[0]) || digits[0] == '.')) return false;
  if (digits.contains(':')) return false;  // a time, which from_chars is slow to refuse
  const char* const end = digits.data() + digits.size();
  // Whole numbers are the most common, and much quicker to read.
  if (uint64_t whole = 0;
      digits.size() < 20 && std::from_chars(digits.data(), end, whole).ptr == end) {
    out.number = whole;
  } else if (const auto [last, error] = std::from_chars(digits.data(), end, out.number);
             error != std::errc() || last != end) {
    return false;
  }
  if (text.starts_with('-')) out.number = -out.number;
  out.is_code = digits.size() > 1 && digits[0] == '0' && absl::ascii_isdigit(digits[1]);
  return true;
}

}  // namespace

Scalar Scalar::Of(std::string_view text) {
  text = Trimmed(text);
  const auto is = [&](const char* word) {
    return absl::EqualsIgnoreCase({text.data(), text.size()}, word);
  };
  Scalar scalar;
  scalar.is_blank = text.empty();
  scalar.is_number = ReadNumber(text, scalar);
  scalar.truth = is("true");
  scalar.is_truth = scalar.truth || is("false");
  if (const std::optional<Date> date = ReadDate(text)) {
    scalar.date = *date;
    scalar.is_date = true;
  }
  return scalar;
}

std::string_view Trimmed(std::string_view text) {
  const absl::string_view trimmed = absl::StripAsciiWhitespace({text.data(), text.size()});
  return {trimmed.data(), trimmed.size()};
}

std::string SignificantDigits(std::string_view number) {
  std::string digits(number.substr(0, number.find_first_of("eE")));
  std::erase_if(digits, [](char byte) { return !absl::ascii_isdigit(byte); });
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits.erase(0, digits.find_first_not_of('0'));
}

std::string Canonical(Item item) {
  const Scalar& value = *item.scalar;
  if (value.is_blank || value.is_object) return "";
  if (value.is_number && !value.is_code) {
    // Adding 0 makes 0 of -0.
    return absl::StrFormat("n%La %s", value.number + 0, SignificantDigits(item.text));
  }
  if (value.is_date && !value.is_number) {
    return absl::StrFormat("d%d %d", static_cast<int>(value.date.precision), value.date.micros);
  }
  if (value.is_truth) return value.truth ? "1" : "0";
  return std::string(1, 't').append(item.text);
}

}  // namespace docsim
