#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/utf8.h"
#include "docsim/condition.h"
#include "index/filter/value_test.h"

namespace docsim {
namespace {

using Op = Condition::Op;

void Require(bool holds) {
  if (!holds) std::abort();
}

std::string Quote(const std::string& text) {
  return "'" + absl::StrReplaceAll(text, {{"'", "''"}}) + "'";
}

// With every key and value in quotes, and no more parentheses than it had.
std::string Spell(Condition& condition, Op within) {
  constexpr const char* kSigns[] = {"=", "!=", "<", "<=", ">", ">=", " in (", " exists"};
  std::string text;
  if (condition.op == Op::kNot) return "not " + Spell(condition.parts[0], Op::kNot);
  if (condition.op == Op::kAnd || condition.op == Op::kOr) {
    for (Condition& part : condition.parts) {
      if (!text.empty()) text += condition.op == Op::kAnd ? " and " : " or ";
      text += Spell(part, condition.op);
    }
    const bool bare = within == Op::kExists || (within == Op::kOr && condition.op == Op::kAnd);
    return bare ? text : "(" + text + ")";
  }
  text = Quote(condition.key) + kSigns[static_cast<size_t>(condition.op)];
  if (condition.op == Op::kExists) return text;
  for (Condition& bound :
       condition.op == Op::kIn ? std::span(condition.parts) : std::span(&condition, 1)) {
    bound.quoted = true;
    text += Quote(bound.value) + ",";
  }
  text.back() = condition.op == Op::kIn ? ')' : ' ';
  return text;
}

// Each test must be usable, and an equality must hold for its own bound.
void TryTests(const Condition& condition) {
  if (condition.op > Op::kExists) {
    for (const Condition& part : condition.parts) TryTests(part);
    return;
  }
  const absl::StatusOr<ValueTest> test = ValueTest::Of(condition, /*now=*/0);
  if (condition.key == "text") return;
  Require(test.ok());
  const Scalar scalar = Scalar::Of(condition.value);
  const Item item{condition.value, &scalar};
  const Truth truth = test->Judge({item.text}, {&item, 1}, /*is_list=*/false).truth;
  Require(condition.op != Op::kEqual || test->depends_on_now() || truth == Truth::kTrue);
}

}  // namespace
}  // namespace docsim

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  absl::StatusOr<docsim::Condition> condition = docsim::ParseCondition(text);
  if (!condition.ok()) {
    docsim::Require(absl::IsInvalidArgument(condition.status()) &&
                    docsim::IsUtf8(std::string(condition.status().message())));
    return 0;
  }
  docsim::TryTests(*condition);
  if (size > 500) return 0;  // in quotes, a key might pass its limit
  const auto again = docsim::ParseCondition(docsim::Spell(*condition, docsim::Op::kExists));
  docsim::Require(again.ok() && *again == *condition);
  return 0;
}
