#include "index/filter/selection_cache.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "docsim/status_macros.h"
#include "index/filter/condition_evaluator.h"
#include "index/format/doc_set.h"

namespace docsim {
namespace {

constexpr size_t kMostSelections = 256;
// A level of parentheses holds an `or` of `and`s.
constexpr size_t kMaxTreeDepth = 2 * (kMaxConditionDepth + 1) + 1;

void KeepOnly(const DocSet& kept, uint32_t segment, Selection& selection) {
  selection.members[segment].KeepOnly(kept);
  selection.eligible[segment].KeepOnly(kept);
}

// An error about the scope could show a key or value from outside it.
absl::StatusOr<DocSets> WithoutDetails(absl::StatusOr<DocSets> met) {
  if (!absl::IsInvalidArgument(met.status()) && !absl::IsNotFound(met.status())) return met;
  return absl::FailedPreconditionError(
      "the conditions that bind every request name a key that the index lacks, or cannot read its "
      "values");
}

// Spells conditions so that only equal ones read alike. They may not have come from the parser.
absl::Status AppendName(std::span<const Condition> conditions, size_t depth, size_t& tests,
                        std::string& name) {
  using enum Condition::Op;
  name += '(';
  for (const Condition& one : conditions) {
    tests += one.op != kAnd && one.op != kOr && one.op != kNot;
    if (depth > kMaxTreeDepth || tests > kMaxConditionTests) {
      return absl::InvalidArgumentError(absl::StrCat("the conditions are past the limit of ",
                                                     kMaxConditionTests, " tests or of ",
                                                     kMaxConditionDepth, " levels"));
    }
    absl::StrAppend(&name, static_cast<int>(one.op), one.quoted ? "'" : " ", one.key.size(), " ",
                    one.key, one.value.size(), " ", one.value);
    if (one.op != kIn) {
      RETURN_IF_ERROR(AppendName(one.parts, depth + 1, tests, name));
      continue;
    }
    for (const Condition& part : one.parts) {
      absl::StrAppend(&name, part.quoted ? "'" : " ", part.value.size(), " ", part.value);
    }
    name += ';';
  }
  name += ')';
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Selection>> SelectionCache::Get(Filter filter) {
  if (filter.is_empty()) return snapshot_.Live();
  ASSIGN_OR_RETURN(Known known, Find(filter, absl::ToUnixMicros(absl::Now())));
  return std::move(known.selection);
}

absl::StatusOr<SelectionCache::Known> SelectionCache::Find(Filter filter, int64_t now) {
  std::string name = filter.labelled ? "labelled" : "";
  size_t tests = 0;
  RETURN_IF_ERROR(AppendName(filter.scope, 1, tests, name));
  RETURN_IF_ERROR(AppendName(filter.where, 1, tests, name));
  {
    const std::lock_guard lock(mutex_);
    const auto known = known_.find(name);
    if (known != known_.end() && known->second.since <= now && now < known->second.until) {
      return known->second;
    }
  }
  ASSIGN_OR_RETURN(Known known, Compute(filter, now));
  const std::lock_guard lock(mutex_);
  if (known_.size() == kMostSelections || bytes_ > snapshot_.budget().selections()) {
    known_.clear();
    bytes_ = 0;
  }
  if (!known_.contains(name)) bytes_ += name.size() + snapshot_.commit().documents() / 4;
  return known_[name] = std::move(known);
}

// Narrows a wider selection by one step: the scope, then the conditions, then the label.
absl::StatusOr<SelectionCache::Known> SelectionCache::Compute(Filter filter, int64_t now) {
  if (filter.is_empty()) {
    ASSIGN_OR_RETURN(auto live, snapshot_.Live());
    return Known{std::move(live)};
  }
  const Filter wider = filter.labelled        ? Filter{filter.where, filter.scope}
                       : filter.where.empty() ? Filter()
                                              : Filter{.scope = filter.scope};
  ASSIGN_OR_RETURN(Known known, Find(wider, now));
  Selection selection = *known.selection;
  if (filter.labelled) {
    for (uint32_t segment = 0; segment < snapshot_.segments(); ++segment) {
      ASSIGN_OR_RETURN(const auto labels, snapshot_.FieldValues(segment, "label"));
      KeepOnly(labels->present(), segment, selection);
    }
  } else {
    ConditionEvaluator evaluator(snapshot_, known.selection->members, now);
    for (const Condition& condition : filter.where.empty() ? filter.scope : filter.where) {
      ASSIGN_OR_RETURN(const DocSets met, filter.where.empty()
                                              ? WithoutDetails(evaluator.Select(condition))
                                              : evaluator.Select(condition));
      for (uint32_t segment = 0; segment < snapshot_.segments(); ++segment) {
        KeepOnly(met[segment], segment, selection);
      }
    }
    if (!filter.where.empty()) selection.warnings = evaluator.warnings();
    if (evaluator.depends_on_now()) {
      known.since = now;
      known.until = now + std::min(evaluator.stable_for(), known.until - now);
    }
  }
  known.selection = std::make_shared<const Selection>(std::move(selection));
  return known;
}

}  // namespace docsim
