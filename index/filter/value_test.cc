#include "index/filter/value_test.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/quote.h"

namespace docsim {
namespace {

using Op = Condition::Op;

// Of "now", "now-30d" or "now + 1.5h", the microseconds from now.
std::optional<int64_t> ReadRelative(std::string_view given) {
  std::string text = absl::AsciiStrToLower(std::string(given));
  std::erase(text, ' ');
  if (text == "now") return 0;
  if (!text.starts_with("now-") && !text.starts_with("now+")) return std::nullopt;
  const std::optional<int64_t> span = ReadSpan(std::string_view(text).substr(4));
  return span && text[3] == '-' ? -*span : span;
}

// Leaves periods that are sorted and apart.
void Join(std::vector<Period>& periods) {
  std::ranges::sort(periods);
  std::vector<Period> joined;
  for (const Period period : periods) {
    if (joined.empty() || joined.back().end < period.first) joined.push_back(period);
    joined.back().end = std::max(joined.back().end, period.end);
  }
  periods = std::move(joined);
}

bool Covers(std::span<const Period> periods, int32_t day) {
  const auto period = std::ranges::upper_bound(periods, day, {}, &Period::end);
  return period != periods.end() && period->first <= day;
}

template <typename T>
int Side(T value, T operand) {
  return (value > operand) - (value < operand);
}

int Side(int32_t day, Period period) { return (day >= period.end) - (day < period.first); }

}  // namespace

absl::StatusOr<ValueTest> ValueTest::Of(const Condition& test, int64_t now) {
  if (test.key == "text") {
    return absl::InvalidArgumentError(
        "a condition cannot test the text. Name id, title, label or a field");
  }

  ValueTest made;
  made.op_ = test.op;
  if (test.op == Op::kExists) return made;
  for (const Condition& operand : OperandsOf(test)) {
    made.AddOperand(operand, !IsOrdering(test.op) && (operand.quoted || test.key == "id"), now);
  }
  if (IsOrdering(test.op) && (made.kinds_ & (kText | kTruth)) != 0) {
    return absl::InvalidArgumentError(absl::StrCat(
        Quoted(test.value),
        " is neither a number nor a date, so <, <=, > and >= cannot use it. Write a date with its "
        "year first, such as 2026-01-31, or as now-30d (s, m, h, d or w)"));
  }
  std::ranges::sort(made.numbers_);
  std::ranges::sort(made.instants_);
  Join(made.periods_of_numbers_);
  Join(made.periods_);
  return made;
}

void ValueTest::AddOperand(const Condition& operand, bool as_text, int64_t now) {
  const Scalar scalar = as_text ? Scalar() : Scalar::Of(operand.value);
  const std::optional<int64_t> from_now = as_text ? std::nullopt : ReadRelative(operand.value);
  if (scalar.is_number && (IsOrdering(op_) || !scalar.is_code)) {
    numbers_.emplace_back(scalar.number, SignificantDigits(operand.value));
    const bool is_year =
        operand.value.size() == 4 && std::ranges::all_of(operand.value, absl::ascii_isdigit);
    if (is_year) periods_of_numbers_.push_back(Period::OfYear(static_cast<int>(scalar.number)));
    if (scalar.is_date) periods_of_numbers_.push_back(Period::Of(scalar.date));
    kinds_ |= is_year || scalar.is_date ? kNumberOrPeriod : kNumber;
  } else if (from_now) {
    instants_.push_back(now + *from_now);
    depends_on_now_ = true;
    kinds_ |= kDate;
  } else if (scalar.is_date && !scalar.is_number) {
    if (scalar.date.precision == Date::Precision::kInstant) {
      instants_.push_back(scalar.date.micros);
    } else {
      periods_.push_back(Period::Of(scalar.date));
    }
    kinds_ |= kDate;
  } else if (scalar.is_truth) {
    truths_[scalar.truth] = true;
    kinds_ |= kTruth;
  } else {
    texts_.insert(operand.value);
    kinds_ |= kText;
  }
}

Truth ValueTest::OfMissing() const {
  return op_ == Op::kNotEqual || IsOrdering(op_) ? Truth::kUnknown : Truth::kFalse;
}

uint8_t ValueTest::KindsThatRead(const Scalar& value) const {
  if (value.is_object) return 0;
  return kinds_ & (kText | (value.is_number ? kNumber | kNumberOrPeriod : 0) |
                   (value.is_date ? kDate | kNumberOrPeriod : 0) | (value.is_truth ? kTruth : 0));
}

bool ValueTest::Equals(const Item& item) const {
  const Scalar& value = *item.scalar;
  if (value.is_object) return false;
  if (texts_.contains(item.text)) return true;
  if (value.is_truth && truths_[value.truth]) return true;
  if (value.is_number && !value.is_code) {
    // Digits are compared only where the numbers are equal, since spelling them is slow.
    const auto first = std::ranges::lower_bound(numbers_, std::pair(value.number, std::string()));
    if (first != numbers_.end() && first->first == value.number &&
        std::binary_search(first, numbers_.end(),
                           std::pair(value.number, SignificantDigits(item.text)))) {
      return true;
    }
  }
  return value.is_date && (Covers(periods_, value.date.day) ||
                           std::ranges::binary_search(instants_, value.date.micros) ||
                           (!value.is_number && Covers(periods_of_numbers_, value.date.day)));
}

bool ValueTest::IsInOrder(const Scalar& value) const {
  int side = 0;
  if (!numbers_.empty()) {
    side = value.is_number ? Side(value.number, numbers_[0].first)
                           : Side(value.date.day, periods_of_numbers_[0]);
  } else {
    side = periods_.empty() ? Side(value.date.micros, instants_[0])
                            : Side(value.date.day, periods_[0]);
  }
  if (side == 0) return op_ == Op::kLessOrEqual || op_ == Op::kGreaterOrEqual;
  return (side < 0) == (op_ == Op::kLess || op_ == Op::kLessOrEqual);
}

ValueTest::Verdict ValueTest::Judge(Value stored, std::span<const Item> items, bool is_list) const {
  if (op_ == Op::kExists) {
    const bool exists =
        std::ranges::any_of(items, [](Item item) { return !item.scalar->is_blank; });
    return {exists ? Truth::kTrue : Truth::kFalse};
  }
  if (is_list && !stored.is_json && texts_.contains(stored.text))
    return {op_ != Op::kNotEqual ? Truth::kTrue : Truth::kFalse, /*was_read=*/true};
  bool met = false;
  bool was_read = false;
  bool doubtful = false;
  for (const Item& item : items) {
    const uint8_t reading = KindsThatRead(*item.scalar);
    // An empty cell is how a table leaves a number or a date out.
    doubtful |= reading != kinds_ && !item.scalar->is_blank;
    was_read |= reading != 0;
    met |= reading != 0 && (IsOrdering(op_) ? IsInOrder(*item.scalar) : Equals(item));
  }
  if (!met && doubtful) return {Truth::kUnknown, was_read, /*is_unread=*/true};
  if (!was_read && !is_list) return {OfMissing()};
  return {met == (op_ != Op::kNotEqual) ? Truth::kTrue : Truth::kFalse, was_read};
}

int64_t ValueTest::StableFor(const Item& item) const {
  if (!IsOrdering(op_)) return 0;
  const int64_t ahead = item.scalar->date.micros - instants_[0];
  return item.scalar->is_date && ahead >= 0 ? ahead : std::numeric_limits<int64_t>::max();
}

std::string_view ValueTest::kind() const {
  if ((kinds_ & kNumber) != 0) return "a number";
  if ((kinds_ & kDate) != 0) return "a date such as 2026-01-31 or 31 Jan 2026";
  if ((kinds_ & kNumberOrPeriod) != 0) return "a number or a date";
  return (kinds_ & kTruth) != 0 ? "true or false" : "text";
}

}  // namespace docsim
