#include "index/filter/dates.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "base/quote.h"
#include "base/round_down.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/fields/date.h"
#include "index/fields/scalar.h"
#include "index/filter/condition_evaluator.h"
#include "index/snapshot/planes.h"

namespace docsim {
namespace {

constexpr int64_t kNoDate = std::numeric_limits<int64_t>::min();
constexpr int64_t kUnreadDate = kNoDate + 1;

// A year stands for its first day, as a month does.
int64_t LatestOf(std::span<const Item> items) {
  int64_t latest = kNoDate;
  for (const Item item : items) {
    const Scalar& value = *item.scalar;
    if (value.is_blank) continue;
    int64_t micros = value.is_date ? value.date.micros : kUnreadDate;
    if (const int year = value.is_number && value.number >= 1000 && value.number <= 9999
                             ? static_cast<int>(value.number)
                             : 0;
        year != 0 && year == value.number) {
      micros = Period::OfYear(year).first * kMicrosPerDay;
    }
    latest = std::max(latest, micros);
  }
  return latest;
}

}  // namespace

absl::StatusOr<Dates> Dates::Read(const Snapshot& snapshot, const std::string& key,
                                  const DocSets& shown) {
  if (key == "text") return BadArgument(OptionName{"recent"}, " cannot read a date from the text");
  RETURN_IF_ERROR(RequireField(snapshot, key, shown));

  Dates dates;

  int64_t oldest = std::numeric_limits<int64_t>::max();  // without any date, none has aged
  int64_t newest = kNoDate;
  uint64_t unread = 0;
  std::string example;  // of those
  std::vector<Item> items;
  for (uint32_t segment = 0; segment < snapshot.segments(); ++segment) {
    ASSIGN_OR_RETURN(const auto column, snapshot.FieldValues(segment, key));
    std::vector<int64_t> of_value(column->values());
    for (size_t value = 0; value < of_value.size(); ++value) {
      column->ItemsOf(value, items);
      of_value[value] = LatestOf(items);
    }
    std::vector<int64_t>& micros =
        dates.micros_.emplace_back(snapshot.entry(segment).size(), kNoDate);
    DocSet& dated = dates.dated_.emplace_back();
    DocSet present = column->present();
    present.KeepOnly(shown[segment]);
    for (const DocNumber number : present.Members()) {
      const int64_t date = of_value[column->ValueOf(number)];
      if (date > kUnreadDate) {
        dated.Insert(number);
        micros[number] = date;
        oldest = std::min(oldest, date);
        newest = std::max(newest, date);
      } else if (date == kUnreadDate && unread++ == 0) {
        example = column->At(number).value_or(Field()).value;
      }
    }
  }
  constexpr char kDate[] = "a date such as 2026-01-31 or 31 Jan 2026";
  if (unread > 0 && newest == kNoDate) {
    return BadArgument(OptionName{"recent"}, " can read no value of ", Quoted(key), " as ", kDate,
                       ": one is ", Quoted(example));
  }
  if (unread > 0) {
    dates.warning_ =
        absl::StrCat(unread, unread == 1 ? " value of " : " values of ", Quoted(key), ", such as ",
                     Quoted(example), ", cannot be read as ", kDate, ", so ",
                     unread == 1 ? "it counts" : "they count", " as the oldest");
  }
  // Floats are finest near it, and the young documents are the ones that compete.
  dates.origin_ = std::min(std::max(newest, oldest), absl::ToUnixMicros(absl::Now()));
  for (std::vector<int64_t>& micros : dates.micros_) {
    std::ranges::replace(micros, kNoDate, oldest);
    std::ranges::transform(
        micros, dates.rounded_.emplace_back(ChunksFor(micros.size()) * kChunk).begin(),
        [&](int64_t date) { return -RoundDown(MicrosBetween(date, dates.origin_)); });
  }
  return dates;
}

}  // namespace docsim
