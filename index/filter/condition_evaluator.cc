#include "index/filter/condition_evaluator.h"

#include <algorithm>
#include <array>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/hash.h"
#include "base/ids.h"
#include "base/quote.h"
#include "docsim/document.h"
#include "docsim/status_macros.h"
#include "docsim/suggest.h"
#include "index/fields/field_paths.h"
#include "index/fields/scalar.h"
#include "index/format/doc_set.h"
#include "index/format/keys.h"
#include "index/format/segment_reader.h"
#include "proto/index.pb.h"

namespace docsim {
namespace {

using Op = Condition::Op;

// Whether it may have been meant as several values or tests.
bool LooksJoined(const Condition& test) {
  const std::string value = absl::AsciiStrToLower(test.value);
  return test.op == Op::kEqual && !test.quoted &&
         (value.contains(" or ") || value.contains(" and ") ||
          value.find_first_of(",=<>") != std::string::npos);
}

}  // namespace

absl::StatusOr<DocSets> ConditionEvaluator::Select(const Condition& condition) {
  ASSIGN_OR_RETURN(Outcome outcome, Evaluate(condition));
  return std::move(outcome.met);
}

absl::StatusOr<ConditionEvaluator::Outcome> ConditionEvaluator::Evaluate(
    const Condition& condition) {
  if (condition.op == Op::kAnd || condition.op == Op::kOr) {
    return Join(condition.parts, condition.op == Op::kAnd);
  }
  if (condition.op != Op::kNot) return Test(condition);
  if (condition.parts.size() != 1) return absl::InvalidArgumentError("`not` takes one condition");
  ASSIGN_OR_RETURN(Outcome inner, Evaluate(condition.parts[0]));
  return Outcome{std::move(inner.failed), std::move(inner.met)};
}

// An `and` is met where every part is met, and fails where one fails. An `or` is the reverse.
absl::StatusOr<ConditionEvaluator::Outcome> ConditionEvaluator::Join(
    std::span<const Condition> parts, bool is_and) {
  DocSets by_every = candidates_;
  DocSets by_one(candidates_.size());
  for (const Condition& part : parts) {
    ASSIGN_OR_RETURN(const Outcome outcome, Evaluate(part));
    for (size_t segment = 0; segment < candidates_.size(); ++segment) {
      by_every[segment].KeepOnly((is_and ? outcome.met : outcome.failed)[segment]);
      by_one[segment].InsertAll((is_and ? outcome.failed : outcome.met)[segment]);
    }
  }
  if (is_and) return Outcome{std::move(by_every), std::move(by_one)};
  return Outcome{std::move(by_one), std::move(by_every)};
}

absl::StatusOr<ConditionEvaluator::Outcome> ConditionEvaluator::Test(const Condition& condition) {
  ASSIGN_OR_RETURN(const ValueTest test, ValueTest::Of(condition, now_));
  RETURN_IF_ERROR(RequireField(snapshot_, condition.key, candidates_));
  depends_on_now_ |= test.depends_on_now();
  Outcome outcome;
  Reading reading;
  for (uint32_t segment = 0; segment < snapshot_.segments(); ++segment) {
    RETURN_IF_ERROR(TestSegment(segment, condition.key, test, outcome, reading));
  }
  RETURN_IF_ERROR(Report(condition, test, reading));
  if (LooksJoined(condition) && std::ranges::all_of(outcome.met, &DocSet::empty)) {
    warnings_.push_back(absl::StrCat("no document's ", Quoted(condition.key), " is ",
                                     Quoted(condition.value), ", which was read as one value. For ",
                                     "any of several, write ", condition.key, " in (A, B)"));
  }
  return outcome;
}

absl::Status ConditionEvaluator::TestSegment(uint32_t segment, const std::string& key,
                                             const ValueTest& test, Outcome& outcome,
                                             Reading& reading) {
  ASSIGN_OR_RETURN(const auto column, snapshot_.FieldValues(segment, key));
  enum Mark { kMet, kFailed, kRead, kUnread, kMarks };
  std::array<std::vector<uint8_t>, kMarks> marks;
  marks.fill(std::vector<uint8_t>(column->values()));
  std::vector<Item> items;
  for (size_t value = 0; value < column->values(); ++value) {
    column->ItemsOf(value, items);
    const ValueTest::Verdict verdict =
        test.Judge(column->Spelling(value), items, column->IsList(value));
    marks[kMet][value] = verdict.truth == Truth::kTrue;
    marks[kFailed][value] = verdict.truth == Truth::kFalse;
    marks[kRead][value] = verdict.was_read;
    marks[kUnread][value] = verdict.is_unread;
    if (!test.depends_on_now()) continue;
    for (const Item& item : items) stable_for_ = std::min(stable_for_, test.StableFor(item));
  }
  const auto marked = [&](Mark mark) {
    DocSet documents = column->Marked(marks[mark]);
    documents.KeepOnly(candidates_[segment]);
    return documents;
  };
  outcome.met.push_back(marked(kMet));
  DocSet& failed = outcome.failed.emplace_back(marked(kFailed));
  if (test.OfMissing() == Truth::kFalse) {
    DocSet missing = candidates_[segment];
    missing.EraseAll(column->present());
    failed.InsertAll(missing);
  }
  reading.any_read = reading.any_read || !marked(kRead).empty();
  const DocSet unread = marked(kUnread);
  if (reading.unread == 0 && !unread.empty()) {
    reading.example = column->At(unread.Members()[0])->value;
  }
  reading.unread += unread.Count();
  return absl::OkStatus();
}

absl::Status ConditionEvaluator::Report(const Condition& condition, const ValueTest& test,
                                        const Reading& reading) {
  if (reading.unread == 0) return absl::OkStatus();
  const std::string kind(test.kind());
  std::string advice =
      !IsOrdering(condition.op) ? ". To compare as text, put your value in quotes" : "";
  if (reading.example.starts_with('{') || reading.example.starts_with("[{")) {
    advice = absl::StrCat(". Name a value inside it, as in ", condition.key, ".KEY");
  }
  if (!reading.any_read) {
    return absl::InvalidArgumentError(absl::StrCat("no value of ", Quoted(condition.key),
                                                   " can be read as ", kind, ": one is ",
                                                   Quoted(reading.example), advice));
  }
  const bool one = reading.unread == 1;
  std::string warning =
      absl::StrCat(reading.unread, one ? " value of " : " values of ", Quoted(condition.key),
                   ", such as ", Quoted(reading.example), ", cannot be read as ", kind, ", so ",
                   one ? "it meets" : "they meet", " neither the test nor its opposite", advice);
  if (!std::ranges::contains(warnings_, warning)) warnings_.push_back(std::move(warning));
  return absl::OkStatus();
}

absl::Status RequireField(const Snapshot& snapshot, const std::string& key,
                          const DocSets& candidates) {
  if (key == "id") return absl::OkStatus();
  ASSIGN_OR_RETURN(const bool is_held, snapshot.HasField(key));
  if (is_held) return absl::OkStatus();
  const auto is_retired = [&](StoredHash hash) {
    proto::Retired retired;
    return snapshot.database().Find(RetiredFieldKey(hash), retired);
  };
  ASSIGN_OR_RETURN(const bool was_held, WasEverHeld(key, snapshot.commit().identity(), is_retired));
  if (was_held) return absl::OkStatus();
  ASSIGN_OR_RETURN(auto uses, snapshot.CountKeys(candidates));
  uses.try_emplace("id");
  std::vector<std::string> keys;
  keys.reserve(uses.size());
  for (const auto& use : uses) keys.push_back(use.first);
  return absl::NotFoundError(absl::StrCat("no document has the key ", Quoted(key), ".",
                                          DidYouMean(key, keys),
                                          " Keys in use: ", QuotedList(keys)));
}

}  // namespace docsim
