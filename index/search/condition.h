#ifndef DOCSIM_INDEX_SEARCH_CONDITION_H_
#define DOCSIM_INDEX_SEARCH_CONDITION_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "docsim/query.h"

namespace docsim {

// A field's value, or a condition's bound, with what it can be read as.
struct Comparable {
  enum class Kind : uint8_t { kString, kNumber, kDate, kInstant, kNothing };

  static Comparable Of(std::string_view text, bool is_json);

  Kind kind = Kind::kString;
  bool is_json = false;
  bool is_string = true;   // false for a JSON number, array or object
  int32_t day = 0;         // of a date or instant, as written
  long double number = 0;  // of a date or instant, the seconds; wide enough for 64-bit integers
};

// A condition ready to test values.
class ValueTest {
 public:
  // InvalidArgument for an ordering whose bound is neither a number nor a date.
  static absl::StatusOr<ValueTest> Of(const Condition& condition);

  bool Passes(std::string_view text, const Comparable& value) const;

 private:
  Condition condition_;
  Comparable bound_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_CONDITION_H_
