#include "index/filter/dates.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "base/quote.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/fields/date.h"
#include "index/fields/scalar.h"
#include "index/filter/condition_evaluator.h"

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
  ASSIGN_OR_RETURN(const auto live, snapshot.Live());
  Dates dates;
  dates.key_ = key;
  int64_t oldest = std::numeric_limits<int64_t>::max();  // without any date, none has aged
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
    present.KeepOnly(live->members[segment]);
    for (const DocNumber number : present.Members()) {
      const int64_t date = of_value[column->ValueOf(number)];
      if (date > kUnreadDate) {
        dated.Insert(number);
        micros[number] = date;
        oldest = std::min(oldest, date);
      } else if (date == kUnreadDate) {
        dates.unread_.resize(snapshot.segments());
        dates.unread_[segment].Insert(number);
      }
    }
  }
  for (std::vector<int64_t>& micros : dates.micros_) std::ranges::replace(micros, kNoDate, oldest);
  return dates;
}

absl::StatusOr<std::optional<std::string>> Dates::Doubt(const Snapshot& snapshot,
                                                        const DocSets& shown) const {
  uint64_t count = 0;
  bool any_read = false;
  std::string example;
  for (uint32_t segment = 0; segment < unread_.size(); ++segment) {
    DocSet unread = unread_[segment];
    DocSet dated = dated_[segment];
    unread.KeepOnly(shown[segment]);
    dated.KeepOnly(shown[segment]);
    any_read |= !dated.empty();
    if (count == 0 && !unread.empty()) {
      ASSIGN_OR_RETURN(const auto column, snapshot.FieldValues(segment, key_));
      example = column->At(unread.Members()[0]).value_or(Field()).value;
    }
    count += unread.Count();
  }
  if (count == 0) return std::nullopt;
  constexpr char kDate[] = "a date such as 2026-01-31 or 31 Jan 2026";
  if (!any_read) {
    return BadArgument(OptionName{"recent"}, " can read no value of ", Quoted(key_), " as ", kDate,
                       ": one is ", Quoted(example));
  }
  return absl::StrCat(count, count == 1 ? " value of " : " values of ", Quoted(key_), ", such as ",
                      Quoted(example), ", cannot be read as ", kDate, ", so ",
                      count == 1 ? "it counts" : "they count", " as the oldest");
}

}  // namespace docsim
