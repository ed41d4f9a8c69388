#include "index/search/recency.h"

#include <algorithm>
#include <optional>
#include <string>

#include "base/quote.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/fields/date.h"
#include "index/fields/scalar.h"
#include "index/snapshot/planes.h"

namespace docsim {
namespace {

double AgeAt(int64_t now, int64_t date) {
  return date < now ? static_cast<double>(now) - static_cast<double>(date) : 0;
}

double FactorOfAge(int64_t half, double age) {
  return static_cast<double>(half) / (static_cast<double>(half) + age);
}

}  // namespace

absl::StatusOr<Recent> ParseRecent(std::string_view text) {
  const size_t colon = text.rfind(':');
  if (colon != 0 && colon != std::string_view::npos) {
    const int64_t half = ReadSpan(Trimmed(text.substr(colon + 1))).value_or(0);
    if (half > 0)
      return Recent{std::string(Trimmed(text.substr(0, colon))), std::chrono::microseconds(half)};
  }
  return BadArgument(OptionName{"recent"},
                     " needs the key of a date and the age that halves a score, such as date:30d "
                     "(s, m, h, d or w), not ",
                     Quoted(text));
}

absl::StatusOr<Instant> ParseNow(std::string_view text) {
  if (const std::optional<Date> date = ReadDate(Trimmed(text)))
    return Instant(std::chrono::microseconds(date->micros));
  return BadArgument(OptionName{"now"}, " needs a date such as 2026-01-31 or 31 Jan 2026, not ",
                     Quoted(text));
}

double Recency::Factor(DocRef document) const {
  return FactorOfAge(table_->half, AgeAt(now_, dates().In(document.segment)[document.number]));
}

Reasons::Age Recency::AgeOf(DocRef document) const {
  return {AgeAt(now_, dates().In(document.segment)[document.number]) / kMicrosPerDay,
          Factor(document), dates().IsDated(document)};
}

absl::StatusOr<Recency> RecencyCache::Get(const Snapshot& snapshot, const Recent& recent,
                                          Instant instant, const DocSets& shown) {
  constexpr size_t kTables = 4;
  constexpr int64_t kTablesPerHalf = 128;    // so a bound is within 1% of its factor
  constexpr double kRounding = 1 + 0x1p-20;  // of the float, and of its product with a bound
  const int64_t now = instant.time_since_epoch().count();
  const int64_t half = recent.half.count();
  if (half <= 0) return BadArgument(OptionName{"recent"}, " needs an age above 0");

  const std::lock_guard lock(mutex_);
  Recency::Table made{.half = half, .since = now};
  for (const auto& table : tables_) {
    if (table->dates->key() != recent.key) continue;
    if (table->half == half && table->since <= now && now - half / kTablesPerHalf <= table->since)
      return Recency(table, now);
    made.dates = table->dates;
  }
  if (made.dates == nullptr) {
    ASSIGN_OR_RETURN(Dates dates, Dates::Read(snapshot, recent.key, shown));
    made.dates = std::make_shared<const Dates>(std::move(dates));
  }
  for (uint32_t segment = 0; segment < made.dates->segments(); ++segment) {
    const std::span<const int64_t> dates = made.dates->In(segment);
    std::ranges::transform(
        dates, made.bounds.emplace_back(ChunksFor(dates.size()) * kChunk).begin(),
        [&](int64_t date) {
          return static_cast<float>(FactorOfAge(half, AgeAt(now, date)) * kRounding);
        });
  }
  if (tables_.size() == kTables) tables_.pop_back();
  tables_.push_front(std::make_shared<const Recency::Table>(std::move(made)));
  return Recency(tables_.front(), now);
}

}  // namespace docsim
