#include "index/fields/date.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <string>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "absl/strings/ascii.h"

namespace docsim {
namespace {

namespace chrono = std::chrono;

constexpr size_t kLongestDate = 80;
constexpr size_t kCompactDate = 8;  // 20260131
constexpr int kMinutesPerHour = 60;

constexpr std::array<std::string_view, 12> kMonths = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};
constexpr std::array<std::string_view, 7> kWeekdays = {
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};

// Those of mail and feeds (RFC 822), and the common ones that have one meaning.
constexpr std::pair<std::string_view, int> kZoneHours[] = {
    {"z", 0},    {"ut", 0},   {"utc", 0},  {"gmt", 0},   {"est", -5},  {"edt", -4},  {"cst", -6},
    {"cdt", -5}, {"mst", -7}, {"mdt", -6}, {"pst", -8},  {"pdt", -7},  {"cet", 1},   {"cest", 2},
    {"jst", 9},  {"kst", 9},  {"wet", 0},  {"west", 1},  {"bst", 1},   {"eet", 2},   {"eest", 3},
    {"msk", 3},  {"hkt", 8},  {"sgt", 8},  {"aest", 10}, {"aedt", 11}, {"nzst", 12}, {"nzdt", 13}};

constexpr std::string_view kSpaces[] = {" ", "\t", "\u00a0", "\u202f"};
constexpr std::string_view kSeparators[] = {"-", "/", ".", ",", "年", "月", "日", "년", "월", "일"};

constexpr std::string_view kHourMarks[] = {"時", "时", "시"};
constexpr std::string_view kMinuteMarks[] = {"分", "분"};
constexpr std::string_view kSecondMarks[] = {"秒", "초"};
constexpr std::string_view kMorning[] = {"am", "a.m."};
constexpr std::string_view kAfternoon[] = {"pm", "p.m."};

int32_t DayNumber(chrono::year_month_day date) {
  return static_cast<int32_t>(chrono::sys_days(date).time_since_epoch().count());
}

int ValueOf(std::string_view digits) {
  int value = 0;
  for (const char digit : digits) value = 10 * value + (digit - '0');
  return value;
}

// From 1; 0 unless `word` is three or more of a name's first letters.
template <typename Names>
int NumberOf(std::string_view word, const Names& names) {
  const auto found =
      std::ranges::find_if(names, [&](std::string_view name) { return name.starts_with(word); });
  return word.size() < 3 || found == names.end() ? 0 : 1 + static_cast<int>(found - names.begin());
}

// Gathers the numbers, the month's name and the time of a text in lower case, in any order.
class DateReader {
 public:
  explicit DateReader(std::string_view text) : text_(text), rest_(text) {}

  std::optional<Date> Read() {
    while (!rest_.empty()) {
      if (!(absl::ascii_isdigit(rest_[0]) ? TakeNumber() : TakeWord())) return std::nullopt;
      if (numbers_.size() == (month_ != 0 ? 2 : 3) && !TakeLastZone()) return std::nullopt;
      while (TakeAny(kSpaces) || TakeAny(kSeparators)) {
      }
    }
    return month_ != 0 ? WithNamedMonth() : WithYearFirst();
  }

 private:
  bool Take(std::string_view start) {
    // Most tries fail at the first byte, which needs no call.
    if (!rest_.starts_with(start[0]) || !rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  template <typename Starts>
  bool TakeAny(const Starts& starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return Take(start); });
  }

  void SkipSpaces() {
    while (TakeAny(kSpaces)) {
    }
  }

  std::string_view TakeWhile(bool (*belongs)(unsigned char), size_t most = kLongestDate) {
    const size_t size = std::ranges::find_if_not(rest_, belongs) - rest_.begin();
    const std::string_view run = rest_.substr(0, std::min(size, most));
    rest_.remove_prefix(run.size());
    return run;
  }

  bool TakeWord() {
    const std::string_view word = TakeWhile(absl::ascii_isalpha);
    if (word == "t") return !numbers_.empty() && TakeTime(TakeWhile(absl::ascii_isdigit, 2));
    if (const int month = NumberOf(word, kMonths)) return std::exchange(month_, month) == 0;
    return NumberOf(word, kWeekdays) != 0 || word == "at" || word == "of";
  }

  // Whether the number before is an hour, though no colon follows.
  bool HourMarkFollows() const {
    DateReader ahead(rest_);
    ahead.SkipSpaces();
    return ahead.TakeAny(kHourMarks) || ahead.TakeAny(kMorning) || ahead.TakeAny(kAfternoon);
  }

  bool TakeNumber() {
    const std::string_view digits = TakeWhile(absl::ascii_isdigit);
    // Cameras and web servers put a colon after a year or a month too.
    const bool in_date =
        digits.size() == 4 || (month_ == 0 && !numbers_.empty() && numbers_.size() < 2);
    if (!(in_date && Take(":")) && (rest_.starts_with(':') || HourMarkFollows()))
      return TakeTime(digits);
    numbers_.push_back(digits);
    if (digits.size() <= 2) TakeAny(std::array{"st", "nd", "rd", "th"});
    return numbers_.size() <= 3;
  }

  // Minutes or seconds, with a colon before them or without.
  std::optional<int> TakeSixtieths() {
    const std::string_view before = rest_;
    Take(":");
    const std::string_view digits = TakeWhile(absl::ascii_isdigit, 2);
    if (digits.size() == 2 && ValueOf(digits) <= 60) return ValueOf(digits);
    rest_ = before;
    return std::nullopt;
  }

  int64_t TakeFraction() {
    if (rest_.size() < 2 || !absl::ascii_isdigit(rest_[1]) || !(Take(".") || Take(","))) return 0;
    std::string micros(TakeWhile(absl::ascii_isdigit));
    micros.resize(6, '0');
    return ValueOf(micros);
  }

  bool TakeTime(std::string_view hours) {
    const bool needs_minutes = !HourMarkFollows();
    if (TakeAny(kHourMarks)) SkipSpaces();
    const std::optional<int> minutes = TakeSixtieths();
    if (time_ || hours.empty() || hours.size() > 2 || (needs_minutes && !minutes)) return false;
    if (TakeAny(kMinuteMarks)) SkipSpaces();
    const std::optional<int> seconds = TakeSixtieths();
    const int64_t fraction = seconds ? TakeFraction() : 0;
    TakeAny(kSecondMarks);
    int hour = ValueOf(hours);
    SkipSpaces();
    if (const bool late = TakeAny(kAfternoon); late || TakeAny(kMorning)) {
      if (hour > 12) return false;
      hour = hour % 12 + (late ? 12 : 0);
    }
    const int64_t minute = hour * kMinutesPerHour + minutes.value_or(0);
    if (minutes == kMinutesPerHour || minute > 24 * kMinutesPerHour || !TakeZone()) return false;
    time_ = (minute * 60 + seconds.value_or(0)) * kMicrosPerSecond + fraction;
    return true;
  }

  // A zone after the whole date. Without a time before it, a dash there leads to a time.
  bool TakeLastZone() {
    SkipSpaces();
    if (zone_ || (!time_ && rest_.starts_with('-'))) return true;
    const bool enclosed = Take("(");
    if (!TakeZone()) return false;
    return !enclosed ||
           ((zone_ || NumberOf(TakeWhile(absl::ascii_isalpha), kWeekdays) != 0) && Take(")"));
  }

  // False if one is there and is malformed.
  bool TakeZone() {
    SkipSpaces();
    const std::string_view before = rest_;
    const auto named = std::ranges::find(kZoneHours, TakeWhile(absl::ascii_isalpha),
                                         &std::pair<std::string_view, int>::first);
    const bool has_name = named != std::end(kZoneHours);
    if (!has_name) rest_ = before;
    int minutes = has_name ? named->second * kMinutesPerHour : 0;
    const int sign = Take("+") ? 1 : Take("-") ? -1 : 0;
    if (sign != 0) {
      const std::string_view hours = TakeWhile(absl::ascii_isdigit, 2);
      if (hours.empty() || ValueOf(hours) > 23) return false;
      minutes = sign * (ValueOf(hours) * kMinutesPerHour + TakeSixtieths().value_or(0));
    } else if (!has_name) {
      return true;
    }
    // Go, JavaScript and Java go on to name the zone.
    SkipSpaces();
    if (sign != 0) {
      const std::string_view after = rest_;
      const bool is_numbered = Take("+") || Take("-");
      if (NumberOf(TakeWhile(is_numbered ? absl::ascii_isdigit : absl::ascii_isalpha), kMonths) !=
          0)
        rest_ = after;
    }
    if (rest_.starts_with('(') || rest_.starts_with('[')) rest_ = {};
    return !std::exchange(zone_, minutes);
  }

  std::optional<Date> WithNamedMonth() const {
    if (numbers_.empty() || numbers_.size() > 2) return std::nullopt;
    const bool year_first = numbers_.front().size() == 4;
    const std::string_view day = year_first ? numbers_.back() : numbers_.front();
    return Make(year_first ? numbers_.front() : numbers_.back(), month_,
                numbers_.size() == 2 ? day : "");
  }

  std::optional<Date> WithYearFirst() const {
    if (numbers_.size() == 1 && numbers_[0].size() == kCompactDate) {
      const std::string_view all = numbers_[0];
      return Make(all.substr(0, 4), ValueOf(all.substr(4, 2)), all.substr(6));
    }
    if (numbers_.size() < 2 || numbers_[1].size() > 2) return std::nullopt;
    if (numbers_.size() == 3) return Make(numbers_[0], ValueOf(numbers_[1]), numbers_[2]);
    // 2024.03 is a number, and 2024-3 more likely a code.
    const bool spells_month = !absl::ascii_isdigit(text_.back())
                                  ? !absl::ascii_isascii(text_.back())
                                  : text_.size() == 7 && (text_[4] == '-' || text_[4] == '/');
    return spells_month ? Make(numbers_[0], ValueOf(numbers_[1]), "") : std::nullopt;
  }

  std::optional<Date> Make(std::string_view year, int month, std::string_view day) const {
    if (year.size() != 4 || day.size() > 2 || (day.empty() && time_)) return std::nullopt;
    const auto date = chrono::year(ValueOf(year)) / month / (day.empty() ? 1 : ValueOf(day));
    if (!date.ok()) return std::nullopt;
    const int64_t since_midnight = time_ ? *time_ - zone_.value_or(0) * (60 * kMicrosPerSecond) : 0;
    using enum Date::Precision;
    return Date{int64_t{DayNumber(date)} * 86400 * kMicrosPerSecond + since_midnight,
                DayNumber(date), time_ ? kInstant : (day.empty() ? kMonth : kDay)};
  }

  std::string_view text_;
  std::string_view rest_;
  absl::InlinedVector<std::string_view, 4> numbers_;
  int month_ = 0;                // if it is named
  std::optional<int64_t> time_;  // microseconds after the day's start
  std::optional<int> zone_;      // minutes east of UTC
};

}  // namespace

std::optional<int64_t> ReadSpan(std::string_view text) {
  constexpr std::pair<char, double> kUnitSeconds[] = {
      {'s', 1}, {'m', 60}, {'h', 3600}, {'d', 86400}, {'w', 7 * 86400}};
  constexpr double kLongestSeconds = 1e12;
  if (text.empty() || !absl::ascii_isdigit(text[0])) return std::nullopt;
  const auto unit = std::ranges::find(kUnitSeconds, absl::ascii_tolower(text.back()),
                                      &std::pair<char, double>::first);
  double count = 0;
  const auto [end, error] = std::from_chars(text.data(), &text.back(), count);
  if (unit == std::end(kUnitSeconds) || error != std::errc() || end != &text.back()) {
    return std::nullopt;
  }
  return static_cast<int64_t>(std::min(count * unit->second, kLongestSeconds) * kMicrosPerSecond);
}

std::optional<Date> ReadDate(std::string_view text) {
  if (text.size() > kLongestDate) return std::nullopt;
  const size_t digits = std::ranges::count_if(text, absl::ascii_isdigit);
  if (digits < 4 || (digits == text.size() && digits != kCompactDate)) return std::nullopt;
  std::array<char, kLongestDate> lower;
  std::ranges::transform(text, lower.begin(), absl::ascii_tolower);
  return DateReader({lower.data(), text.size()}).Read();
}

Period Period::OfYear(int year) {
  return {DayNumber(chrono::year(year) / 1 / 1), DayNumber(chrono::year(year + 1) / 1 / 1)};
}

Period Period::Of(const Date& date) {
  if (date.precision != Date::Precision::kMonth) return {date.day, date.day + 1};
  const chrono::year_month_day first = chrono::sys_days(chrono::days(date.day));
  return {date.day, DayNumber(first + chrono::months(1))};
}

}  // namespace docsim
