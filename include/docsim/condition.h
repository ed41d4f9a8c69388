#ifndef DOCSIM_CONDITION_H_
#define DOCSIM_CONDITION_H_

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/document.h"

namespace docsim {

// Past a limit, a condition is refused with InvalidArgument.
inline constexpr size_t kMaxConditionBytes = size_t{1} << 20;
inline constexpr size_t kMaxConditionDepth = 64;    // of parentheses and `not`
inline constexpr size_t kMaxConditionTests = 1024;  // of one call; a whole `in` is one

// A test of "id", "title", "label", a field or a dotted path into one; or several, joined. For each
// document it is true, false or unknown, and only true selects. docs/conditions.md has the rules.
struct Condition {
  enum class Op {
    kEqual,  // these six compare `key` with `value`
    kNotEqual,
    kLess,
    kLessOrEqual,
    kGreater,
    kGreaterOrEqual,
    kIn,      // `key` equals the value of one of `parts`
    kExists,  // `key` has a value
    kAnd,     // these three join `parts`; kNot takes one
    kOr,
    kNot,
  };

  std::string key;
  Op op = Op::kEqual;
  std::string value;
  // Whether `value` is equal only to the same text, even if it spells a number, truth or date.
  bool quoted = false;
  std::vector<Condition> parts;

  bool operator==(const Condition&) const = default;
};

// Reads such as "lang=en and not (year<2000 or tags in (draft, spam))". InvalidArgument points at
// the place that cannot be read.
absl::StatusOr<Condition> ParseCondition(std::string_view text);

// Whether a document, stored or not, meets them all.
absl::StatusOr<bool> Meets(const Document& document, std::span<const Condition> conditions);

// False only if what they select cannot change with time.
bool MayDependOnNow(std::span<const Condition> conditions);

}  // namespace docsim

#endif  // DOCSIM_CONDITION_H_
