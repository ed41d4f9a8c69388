#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/quote.h"
#include "base/utf8.h"
#include "docsim/condition.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/fields/date.h"
#include "index/fields/scalar.h"
#include "index/filter/value_test.h"

//   any    = all {"or" all}
//   all    = one {"and" one}
//   one    = "not" one | "(" any ")" | key test
//   test   = sign value | "in" "(" value {"," value} ")" | "exists"
//
// Keys and values may be bare and hold spaces, so where one ends depends on what follows.

namespace docsim {
namespace {

using Op = Condition::Op;

constexpr std::pair<std::string_view, Op> kSigns[] = {
    {"!=", Op::kNotEqual}, {"<=", Op::kLessOrEqual}, {">=", Op::kGreaterOrEqual},
    {"==", Op::kEqual},    {"=", Op::kEqual},        {"<", Op::kLess},
    {">", Op::kGreater}};

// With those that a word processor or a phone puts in their place.
constexpr std::pair<std::string_view, std::string_view> kQuotes[] = {
    {"'", "'"}, {"\"", "\""}, {"`", "`"}, {"‘", "’"}, {"“", "”"}};

// Each `and` looks ahead for a key, which must not take it to the end of the text.
constexpr size_t kLongestQuotedKey = 1024;

constexpr char kForms[] =
    "write KEY=VALUE (or !=, <, <=, >, >=), KEY in (A, B) or KEY exists. Put quotes around a key "
    "that holds `and` or `or`, and on a command line around the whole condition";

// As 13/04/2024 is.
bool IsShapedLikeADate(std::string_view value) {
  const std::string_view day = value.substr(0, value.find(' '));
  const auto is_separator = [](char byte) { return byte == '/' || byte == '-'; };
  return std::ranges::count_if(day, is_separator) == 2 && day.size() >= 6 && day.size() <= 10 &&
         std::ranges::count_if(day, absl::ascii_isdigit) + 2 == std::ssize(day);
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {}

  absl::StatusOr<Condition> ParseAll() {
    ASSIGN_OR_RETURN(Condition condition, ParseJoined(Op::kOr));
    if (at_ == text_.size()) return condition;
    return Error(at_, text_[at_] == ')'
                          ? "no ( matches this. Put quotes around a value that holds it"
                          : Unexpected());
  }

 private:
  // Where a key ends, and what follows it.
  struct KeyEnd {
    size_t end = 0;
    std::optional<Op> op;  // unset if no test does
    size_t next = 0;       // after the sign or word
  };

  char At(size_t at) const { return at < text_.size() ? text_[at] : '\0'; }

  size_t SkipSpace(size_t at) const {
    while (absl::ascii_isspace(At(at))) ++at;
    return at;
  }

  bool HasAt(size_t at, std::string_view part) const {
    return absl::StartsWithIgnoreCase({text_.data() + at, text_.size() - at},
                                      {part.data(), part.size()});
  }

  bool IsWord(size_t at, std::string_view word) const {
    const size_t end = at + word.size();
    return HasAt(at, word) && (end == text_.size() || absl::ascii_isspace(At(end)) ||
                               At(end) == '(' || At(end) == ')');
  }

  // The size of the `and` or `or` at `at`, or 0.
  size_t Conjunction(size_t at) const { return IsWord(at, "and") ? 3 : IsWord(at, "or") ? 2 : 0; }

  bool StartsWord(size_t at) const {
    return at == 0 || absl::ascii_isspace(text_[at - 1]) || text_[at - 1] == ')';
  }

  bool IsNot(size_t at) const { return IsWord(at, "not") && !TestAt(SkipSpace(at + 3)).op; }

  const std::pair<std::string_view, std::string_view>* QuoteAt(size_t at) const {
    const auto quote =
        std::ranges::find_if(kQuotes, [&](auto pair) { return HasAt(at, pair.first); });
    return quote != std::end(kQuotes) ? quote : nullptr;
  }

  // The end of the quotation at `at`, within which a doubled quote stands for one.
  std::optional<size_t> Unquote(size_t at, size_t longest, std::string& content) const {
    const auto [open, close] = *QuoteAt(at);
    const std::string_view reach = text_.substr(0, at + longest);
    for (at += open.size();; at += close.size()) {
      const size_t end = reach.find(close, at);
      if (end == std::string_view::npos) return std::nullopt;
      content += text_.substr(at, end - at);
      at = end + close.size();
      if (!HasAt(at, close)) return at;
      content += close;
    }
  }

  KeyEnd TestAt(size_t at) const {
    for (const auto& [sign, op] : kSigns) {
      if (HasAt(at, sign)) return {at, op, at + sign.size()};
    }
    if (IsWord(at, "in") && At(SkipSpace(at + 2)) == '(')
      return {at, Op::kIn, SkipSpace(at + 2) + 1};
    if (IsWord(at, "exists")) {
      const size_t next = SkipSpace(at + 6);
      if (next == text_.size() || At(next) == ')' || Conjunction(next) > 0) {
        return {at, Op::kExists, next};
      }
    }
    return {at};
  }

  KeyEnd FindKeyEnd(size_t start, std::string& key) const {
    if (QuoteAt(start) != nullptr) {
      const std::optional<size_t> end = Unquote(start, kLongestQuotedKey, key);
      return end ? TestAt(SkipSpace(*end)) : KeyEnd{start};
    }
    size_t at = start;
    for (int depth = 0; at < text_.size() && !(at > start && StartsWord(at) && Conjunction(at) > 0);
         ++at) {
      const bool may_end = absl::ascii_ispunct(text_[at]) || (at > start && StartsWord(at));
      if (const KeyEnd end = may_end ? TestAt(at) : KeyEnd(); end.op) {
        key = Trimmed(text_.substr(start, at - start));
        return key.empty() ? KeyEnd{start} : end;
      }
      depth += (text_[at] == '(') - (text_[at] == ')');
      if (depth < 0) break;
    }
    return {at};
  }

  bool TestFollows(size_t at) const {
    for (at = SkipSpace(at); At(at) == '(' || IsNot(at);)
      at = SkipSpace(at + (At(at) == '(' ? 1 : 3));
    std::string key;
    return Conjunction(at) == 0 && FindKeyEnd(at, key).op.has_value();
  }

  absl::StatusOr<Condition> ParseJoined(Op op) {
    const std::string_view word = op == Op::kOr ? "or" : "and";
    Condition joined{.op = op};
    for (;; at_ += word.size()) {
      ASSIGN_OR_RETURN(Condition part, op == Op::kOr ? ParseJoined(Op::kAnd) : ParseOne());
      joined.parts.push_back(std::move(part));
      if (!IsWord(at_ = SkipSpace(at_), word)) break;
    }
    if (joined.parts.size() == 1) return std::move(joined.parts[0]);
    return joined;
  }

  absl::StatusOr<Condition> ParseOne() {
    const size_t start = at_ = SkipSpace(at_);
    const bool negates = IsNot(start);
    if (!negates && At(start) != '(') return ParseTest();
    if (++depth_ > kMaxConditionDepth) {
      return Error(start, absl::StrCat("this is nested deeper than the limit of ",
                                       kMaxConditionDepth, " levels"));
    }
    at_ += negates ? 3 : 1;
    negations_ += negates;
    ASSIGN_OR_RETURN(Condition inner, negates ? ParseOne() : ParseJoined(Op::kOr));
    negations_ -= negates;
    --depth_;
    if (negates) {
      Condition negation{.op = Op::kNot};
      negation.parts.push_back(std::move(inner));
      return negation;
    }
    RETURN_IF_ERROR(Close(start));
    return inner;
  }

  absl::Status Close(size_t open) {
    if (at_ == text_.size()) return Error(open, "this ( is never closed");
    if (text_[at_] != ')') return Error(at_, Unexpected());
    ++at_;
    return absl::OkStatus();
  }

  absl::StatusOr<Condition> ParseTest() {
    const size_t start = at_;
    if (++tests_ > kMaxConditionTests) {
      return Error(start, absl::StrCat("this is past the limit of ", kMaxConditionTests,
                                       " tests. KEY in (A, B, ...) counts as one"));
    }
    Condition test;
    const KeyEnd end = FindKeyEnd(start, test.key);
    if (!end.op) return Error(start, absl::StrCat("this is no test: ", kForms));
    test.op = *end.op;
    at_ = end.next;
    if (QuoteAt(start) == nullptr && absl::EndsWithIgnoreCase(test.key, " not")) {
      return Error(start, "`not` goes before the key, as in: not lang in (en, fr)");
    }
    if (test.op == Op::kIn) {
      do {
        RETURN_IF_ERROR(ParseValue(test, test.parts.emplace_back()));
      } while (At(at_ = SkipSpace(at_)) == ',' && ++at_ > 0);
      RETURN_IF_ERROR(Close(end.next - 1));
    } else if (test.op != Op::kExists) {
      RETURN_IF_ERROR(ParseValue(test, test));
      const absl::Status usable = ValueTest::Of(test, /*now=*/0).status();
      if (!usable.ok()) return Error(SkipSpace(end.next), usable);
    }
    return test;
  }

  absl::Status ParseValue(const Condition& test, Condition& operand) {
    const size_t start = at_ = SkipSpace(at_);
    if (QuoteAt(start) != nullptr) {
      const std::optional<size_t> end = Unquote(start, text_.size(), operand.value);
      if (!end) return Error(start, "this quote is never closed");
      operand.quoted = true;
      at_ = *end;
      return absl::OkStatus();
    }
    for (int depth = 0; at_ < text_.size(); ++at_) {
      depth += (text_[at_] == '(') - (text_[at_] == ')');
      if (depth < 0 || (test.op == Op::kIn && text_[at_] == ',')) break;
      const size_t word = StartsWord(at_) ? Conjunction(at_) : 0;
      if (word > 0 && TestFollows(at_ + word)) break;
    }
    operand.value = Trimmed(text_.substr(start, at_ - start));
    return CheckBare(test, start, operand.value);
  }

  absl::Status CheckBare(const Condition& test, size_t start, std::string_view value) const {
    if (value.empty()) return Error(start, "a value is missing. The empty text is ''");
    if (std::string_view("=<>").contains(value[0])) {
      return Error(start - 1,
                   "the signs are =, !=, <, <=, > and >=. Put quotes around a value that "
                   "starts with one");
    }
    if (const size_t sign = std::min(value.find("&&"), value.find("||"));
        sign != std::string_view::npos) {
      return Error(start + sign,
                   "join tests with `and` or `or`, as in: lang!=en and n>1. Put quotes around a "
                   "value that holds && or ||");
    }
    return test.op == Op::kNotEqual || negations_ > 0 ? CheckNegated(test.key, start, value)
                                                      : absl::OkStatus();
  }

  // Here a value that is not what was meant matches nothing, and so selects everything.
  absl::Status CheckNegated(const std::string& key, size_t start, std::string_view value) const {
    const auto refuse = [&](size_t at, const std::string& advice) {
      return Error(at,
                   absl::StrCat(advice, ". If ", Quoted(value), " is one value, put it in quotes"));
    };
    for (size_t at = start; at < start + value.size(); ++at) {
      if (text_[at] == ',' || (at > start && StartsWord(at) && Conjunction(at) > 0)) {
        return refuse(at, absl::StrCat("to leave out several values, write ", key, "!=A and ", key,
                                       "!=B, or: not ", key, " in (A, B)"));
      }
      if (text_[at] == '=' || text_[at] == '<' || text_[at] == '>') {
        return refuse(at, "join tests with `and` or `or`");
      }
    }
    if (std::string_view("([{\\").contains(value[0]) || value.ends_with('\'') ||
        value.ends_with('"')) {
      return refuse(start, absl::StrCat("write the value alone, as in ", key, "!=A"));
    }
    if (IsShapedLikeADate(value) && !ReadDate(value)) {
      return refuse(start, "write a date with its year first, such as 2026-01-31");
    }
    return absl::OkStatus();
  }

  static std::string Unexpected() {
    return "`and`, `or` or the end must come here. Within quotes, write a quote twice";
  }

  template <typename Fault>
  absl::Status Error(size_t at, const Fault& fault) const {
    const auto starts_character = [](char byte) { return !U8_IS_TRAIL(byte); };
    const std::string place =
        at == text_.size()
            ? "its end"
            : absl::StrCat("character ",
                           1 + std::ranges::count_if(text_.substr(0, at), starts_character), ", ",
                           Quoted(Utf8Prefix(text_.substr(at), 24)));
    return BadArgument("cannot read the condition ", Quoted(text_), " at ", place, ": ", fault);
  }

  const std::string_view text_;
  size_t at_ = 0;
  size_t depth_ = 0;
  size_t negations_ = 0;  // that enclose `at_`
  size_t tests_ = 0;
};

}  // namespace

absl::StatusOr<Condition> ParseCondition(std::string_view text) {
  if (text.size() > kMaxConditionBytes) {
    return absl::InvalidArgumentError(absl::StrCat("the condition is longer than the limit of ",
                                                   kMaxConditionBytes >> 20, " MiB"));
  }
  if (!IsUtf8(text)) return absl::InvalidArgumentError("the condition is not valid UTF-8");
  return Parser(text).ParseAll();
}

}  // namespace docsim
