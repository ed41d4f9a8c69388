#include "index/search/condition.h"

#include <array>
#include <charconv>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/time/time.h"

namespace docsim {
namespace {

using Op = Condition::Op;

std::string_view Trim(std::string_view text) {
  const absl::string_view trimmed = absl::StripAsciiWhitespace({text.data(), text.size()});
  return {trimmed.data(), trimmed.size()};
}

bool ReadNumber(std::string_view text, Comparable& out) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const char* const end = text.data() + text.size();
  const auto [last, error] = std::from_chars(text.data(), end, out.number);
  if (error != std::errc() || last != end || !std::isfinite(out.number)) return false;
  out.kind = Comparable::Kind::kNumber;
  return true;
}

// A time without a zone counts as UTC.
bool ReadDate(std::string_view text, Comparable& out) {
  constexpr size_t kDateSize = 10;
  if (text.size() < kDateSize || text[4] != '-' || text[7] != '-') return false;
  absl::Time day;
  if (!absl::ParseTime("%Y-%m-%d", {text.data(), kDateSize}, &day, nullptr)) return false;
  absl::Time time = day;
  if (text.size() > kDateSize) {
    std::string stamp(text);
    if (stamp[kDateSize] == ' ') stamp[kDateSize] = 'T';
    const auto parses = [&](const char* format) {
      return absl::ParseTime(format, stamp, &time, nullptr);
    };
    if (!parses("%Y-%m-%dT%H:%M:%E*S%Ez") && !parses("%Y-%m-%dT%H:%M:%E*S") &&
        !parses("%Y-%m-%dT%H:%M%Ez") && !parses("%Y-%m-%dT%H:%M")) {
      return false;
    }
  }
  out.kind = text.size() > kDateSize ? Comparable::Kind::kInstant : Comparable::Kind::kDate;
  out.day = static_cast<int32_t>(absl::ToUnixSeconds(day) / 86400);
  out.number = static_cast<long double>(absl::ToUnixMicros(time)) / 1e6L;
  return true;
}

bool IsEquality(Op op) { return op == Op::kEqual || op == Op::kNotEqual; }

// Spreadsheets and pandas save 1995 as 1995.0.
std::string_view WithoutZeroFraction(std::string_view number) {
  number = Trim(number);
  const size_t last = number.find_last_not_of('0');
  return last != std::string_view::npos && number[last] == '.' ? number.substr(0, last) : number;
}

template <typename T>
bool Holds(const T& value, Op op, const T& bound) {
  const std::array outcomes = {value == bound, value != bound,
                               value<bound, value <= bound, value> bound, value >= bound};
  return outcomes[static_cast<size_t>(op)];
}

}  // namespace

absl::StatusOr<Condition> ParseCondition(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, Op>, 7> kSigns = {{{"!=", Op::kNotEqual},
                                                                      {"<=", Op::kLessOrEqual},
                                                                      {">=", Op::kGreaterOrEqual},
                                                                      {"==", Op::kEqual},
                                                                      {"=", Op::kEqual},
                                                                      {"<", Op::kLess},
                                                                      {">", Op::kGreater}}};
  for (size_t at = 1; at < text.size(); ++at) {
    if (text.substr(at).starts_with("=>") || text.substr(at).starts_with("=<")) break;
    for (const auto& [sign, op] : kSigns) {
      if (!text.substr(at).starts_with(sign)) continue;
      return Condition{std::string(Trim(text.substr(0, at))), op,
                       std::string(Trim(text.substr(at + sign.size())))};
    }
  }
  return absl::InvalidArgumentError(absl::StrFormat(
      "\"%s\" is not a condition. Write KEY=VALUE, or use !=, <, <=, > or >=, in quotes on a "
      "command line",
      text));
}

Comparable Comparable::Of(std::string_view text, bool is_json) {
  Comparable value;
  value.is_json = is_json;
  value.is_string = !is_json || text == "true" || text == "false";
  text = Trim(text);
  if (!ReadNumber(text, value) && !ReadDate(text, value) && !value.is_string) {
    value.kind = Kind::kNothing;
  }
  return value;
}

absl::StatusOr<ValueTest> ValueTest::Of(const Condition& condition) {
  ValueTest test;
  test.condition_ = condition;
  const std::string& bound = condition.value;
  test.bound_ = Comparable::Of(bound, /*is_json=*/false);
  if (IsEquality(condition.op)) {
    if (condition.key == "id") test.bound_ = {};
  } else if (test.bound_.kind == Comparable::Kind::kString) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "\"%s\" is neither a number nor an ISO date (2026-01-31), so <, <=, > and >= cannot use it",
        bound));
  }
  return test;
}

bool ValueTest::Passes(std::string_view text, const Comparable& value) const {
  using enum Comparable::Kind;
  const Op op = condition_.op;
  if (bound_.kind == kString)
    return value.is_string && Holds<std::string_view>(text, op, condition_.value);
  if (bound_.kind == kNumber) {
    if (value.kind != kNumber) return false;
    // The strings 007 and 7, or 1.10 and 1.1, may be different codes; and no type holds every
    // integer.
    if (IsEquality(op) && (value.is_string || std::abs(value.number) >= 0x1p63L)) {
      return Holds(WithoutZeroFraction(text), op, WithoutZeroFraction(condition_.value));
    }
    return Holds(value.number, op, bound_.number);
  }
  if (value.kind != kDate && value.kind != kInstant) return false;
  // A date as the bound stands for its whole day.
  return bound_.kind == kDate ? Holds(value.day, op, bound_.day)
                              : Holds(value.number, op, bound_.number);
}

}  // namespace docsim
