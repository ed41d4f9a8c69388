#include "index/search/recency.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "base/quote.h"
#include "base/round_down.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/fields/date.h"
#include "index/fields/scalar.h"

namespace docsim {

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

double Recency::Age(DocRef document) const {
  return std::max(0.0, MicrosBetween(dates_->In(document.segment)[document.number], now_));
}

Reasons::Age Recency::Describe(DocRef document) const {
  return {Age(document) / kMicrosPerDay, Factor(document), dates_->IsDated(document)};
}

double Recency::Lower(double exact_score, DocRef document) const {
  const double product = exact_score * Factor(document);
  double scale = 1e12;
  while (product > 0 && product * scale < 1e9) scale *= 1e3;
  return std::nearbyint(product * scale) / scale;
}

Aging Recency::ForScan(uint32_t segment) const {
  return {dates_->Rounded(segment), RoundDown(MicrosBetween(dates_->origin(), now_)),
          static_cast<float>(half_)};
}

absl::StatusOr<std::shared_ptr<const Dates>> DateCache::Get(
    const Snapshot& snapshot, const std::string& key, std::shared_ptr<const Selection> shown) {
  constexpr size_t kMostKnown = 4;
  const std::lock_guard lock(mutex_);
  for (const Known& one : known_) {
    if (one.key == key && one.shown == shown) return one.dates;
  }
  ASSIGN_OR_RETURN(Dates dates, Dates::Read(snapshot, key, shown->members));
  if (known_.size() == kMostKnown) known_.pop_back();
  known_.push_front({key, std::move(shown), std::make_shared<const Dates>(std::move(dates))});
  return known_.front().dates;
}

}  // namespace docsim
