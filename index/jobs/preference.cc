#include "index/jobs/preference.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/quote.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/fields/scalar.h"
#include "index/filter/condition_evaluator.h"
#include "index/format/arrivals.h"

namespace docsim {
namespace {

absl::StatusOr<std::vector<DocRef>> ByArrival(const Snapshot& snapshot, const DocSets& documents) {
  const std::vector<SegmentEntry> entries = EntriesWithArrivals(snapshot.commit());
  std::vector<std::vector<uint64_t>> arrivals(entries.size());
  for (uint32_t segment = 0; segment < entries.size(); ++segment) {
    ASSIGN_OR_RETURN(const SegmentReader reader, snapshot.OpenReader(segment));
    ASSIGN_OR_RETURN(arrivals[segment], LoadArrivals(reader, entries[segment]));
  }
  std::vector<DocRef> order = MembersOf(documents);
  std::ranges::sort(order, {}, [&](DocRef one) { return arrivals[one.segment][one.number]; });
  return order;
}

// The values of one key, and their order.
class KeyOrder {
 public:
  absl::Status Read(const Snapshot& snapshot, const DocSets& documents, const std::string& key) {
    for (uint32_t segment = 0; segment < snapshot.segments(); ++segment) {
      ASSIGN_OR_RETURN(const auto column, snapshot.FieldValues(segment, key));
      values_.emplace_back(snapshot.entry(segment).size());
      for (const DocNumber number : documents[segment].Members()) {
        if (const std::optional<Field> field = column->At(number))
          Note(*field, values_.back()[number], IsNameKey(key));
      }
    }
    if (IsNameKey(key) || !is_text()) return absl::OkStatus();
    const auto other = examples_.find(Kind::kText);
    return BadArgument(OptionName{"keep"}, " needs the values of ", Quoted(key),
                       " to be all numbers or all dates, but it has ",
                       other != examples_.end() ? Quoted(other->second)
                                                : Quoted(examples_.begin()->second) + " and " +
                                                      Quoted(examples_.rbegin()->second));
  }

  bool HasValue(DocRef document) const { return At(document).is_present; }
  bool IsLess(DocRef a, DocRef b) const {
    return is_text() ? At(a).text < At(b).text : At(a).number < At(b).number;
  }

 private:
  enum class Kind { kNumber, kDate, kTruth, kText };
  struct Ordered {
    long double number = 0;
    std::string text;
    bool is_present = false;
  };

  void Note(const Field& field, Ordered& out, bool keeps_text) {
    const Scalar scalar = Scalar::Of(field.value);
    if (scalar.is_blank || (field.is_json && field.value == "null")) return;
    const Kind kind = scalar.is_number  ? Kind::kNumber
                      : scalar.is_date  ? Kind::kDate
                      : scalar.is_truth ? Kind::kTruth
                                        : Kind::kText;
    examples_.try_emplace(kind, field.value);
    out.is_present = true;
    out.number = scalar.number;
    if (kind == Kind::kDate) out.number = static_cast<long double>(scalar.date.micros);
    if (kind == Kind::kTruth) out.number = scalar.truth ? 1 : 0;
    if (keeps_text) out.text = field.value;
  }

  bool is_text() const { return examples_.size() > 1 || examples_.contains(Kind::kText); }
  const Ordered& At(DocRef document) const { return values_[document.segment][document.number]; }

  std::vector<std::vector<Ordered>> values_;
  std::map<Kind, std::string> examples_;
};

}  // namespace

absl::StatusOr<Preference> ParsePreference(std::string_view text) {
  using enum Preference::Kind;
  if (text == "first" || text == "last") return Preference{text == "first" ? kFirst : kLast};
  const size_t colon = text.find(':');
  const std::string_view end = text.substr(0, colon);
  if (colon < text.size() - 1 && (end == "min" || end == "max"))
    return Preference{end == "min" ? kLeast : kGreatest, std::string(text.substr(colon + 1))};
  return BadArgument(OptionName{"keep"}, " needs first, last, min:KEY or max:KEY, not ",
                     Quoted(text));
}

absl::StatusOr<std::vector<DocRef>> InOrderOfPreference(const Snapshot& snapshot,
                                                        const DocSets& documents,
                                                        const Preference& preference) {
  using enum Preference::Kind;
  ASSIGN_OR_RETURN(std::vector<DocRef> order, ByArrival(snapshot, documents));
  if (preference.kind == kLast) std::ranges::reverse(order);
  if (preference.kind == kFirst || preference.kind == kLast) return order;

  if (preference.key == "text") return BadArgument(OptionName{"keep"}, " cannot order by the text");
  if (!IsNameKey(preference.key))
    RETURN_IF_ERROR(RequireField(snapshot, preference.key, documents));
  KeyOrder values;
  RETURN_IF_ERROR(values.Read(snapshot, documents, preference.key));
  const auto without = std::stable_partition(order.begin(), order.end(),
                                             [&](DocRef one) { return values.HasValue(one); });
  std::stable_sort(order.begin(), without, [&](DocRef a, DocRef b) {
    return preference.kind == kLeast ? values.IsLess(a, b) : values.IsLess(b, a);
  });
  return order;
}

}  // namespace docsim
