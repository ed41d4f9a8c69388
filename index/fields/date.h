#ifndef DOCSIM_INDEX_FIELDS_DATE_H_
#define DOCSIM_INDEX_FIELDS_DATE_H_

#include <cstdint>
#include <optional>
#include <string_view>

namespace docsim {

inline constexpr int64_t kMicrosPerSecond = 1'000'000;
inline constexpr int64_t kMicrosPerDay = 86'400 * kMicrosPerSecond;

// It cannot overflow.
inline double MicrosBetween(int64_t from, int64_t to) {
  return static_cast<double>(static_cast<long double>(to) - static_cast<long double>(from));
}

struct Date {
  enum class Precision : uint8_t { kMonth, kDay, kInstant };

  int64_t micros = 0;  // since 1970; a date or a time without a zone counts as UTC
  int32_t day = 0;     // since 1970, as it is written, whatever its zone
  Precision precision = Precision::kDay;
};

// Any usual spelling that puts the year first or names the month in English, with or without a
// time. A month stands for its first day.
std::optional<Date> ReadDate(std::string_view text);

// Of "30d" or "1.5h", the microseconds. The units are s, m, h, d and w.
std::optional<int64_t> ReadSpan(std::string_view text);

// The days from `first` up to `end`.
struct Period {
  int32_t first = 0;
  int32_t end = 0;

  static Period OfYear(int year);
  static Period Of(const Date& date);  // its month or its day

  auto operator<=>(const Period&) const = default;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FIELDS_DATE_H_
