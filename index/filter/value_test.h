#ifndef DOCSIM_INDEX_FILTER_VALUE_TEST_H_
#define DOCSIM_INDEX_FILTER_VALUE_TEST_H_

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "docsim/condition.h"
#include "index/fields/date.h"
#include "index/fields/scalar.h"

namespace docsim {

enum class Truth : uint8_t { kFalse, kTrue, kUnknown };

inline bool IsOrdering(Condition::Op op) {
  using enum Condition::Op;
  return op == kLess || op == kLessOrEqual || op == kGreater || op == kGreaterOrEqual;
}

// What a test compares stored values with: the `value` of each of these.
inline std::span<const Condition> OperandsOf(const Condition& test) {
  return test.op == Condition::Op::kIn ? std::span(test.parts) : std::span(&test, 1);
}

// One test of a condition, ready to judge values.
class ValueTest {
 public:
  struct Verdict {
    Truth truth = Truth::kUnknown;
    bool was_read = false;   // some item could be read as the operand's kind
    bool is_unread = false;  // the truth is unknown because one could not
  };

  // `now` is in microseconds since 1970. InvalidArgument for an ordering whose operand is neither a
  // number nor a date.
  static absl::StatusOr<ValueTest> Of(const Condition& test, int64_t now);

  Truth OfMissing() const;
  // `items` are those of `stored`. A cell that prints a list also equals its own text.
  Verdict Judge(Value stored, std::span<const Item> items, bool is_list) const;

  // The microseconds for which the verdict on `item` is sure to stand, as `now` moves.
  int64_t StableFor(const Item& item) const;
  bool depends_on_now() const { return depends_on_now_; }

  bool is_text() const { return kinds_ == kText; }
  // What values must be, for a message: "a number".
  std::string_view kind() const;

 private:
  // The kinds of operands, as bits. A number such as 2020 also stands for a period.
  enum Kind : uint8_t { kText = 1, kNumber = 2, kNumberOrPeriod = 4, kDate = 8, kTruth = 16 };

  void AddOperand(const Condition& operand, bool as_text, int64_t now);
  uint8_t KindsThatRead(const Scalar& value) const;
  bool Equals(const Item& item) const;
  bool IsInOrder(const Scalar& value) const;

  Condition::Op op_ = Condition::Op::kEqual;
  uint8_t kinds_ = 0;
  bool depends_on_now_ = false;
  // Each vector is sorted. An ordering has one operand.
  HashSet<std::string> texts_;
  std::vector<std::pair<long double, std::string>> numbers_;  // with their significant digits
  std::vector<Period> periods_of_numbers_;
  std::vector<Period> periods_;
  std::vector<int64_t> instants_;
  std::array<bool, 2> truths_{};
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FILTER_VALUE_TEST_H_
