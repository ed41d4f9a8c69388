#include "index/filter/slips.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/hash_table.h"
#include "base/quote.h"
#include "base/utf8.h"
#include "docsim/status_macros.h"
#include "index/fields/scalar.h"
#include "index/filter/value_test.h"
#include "index/text/fold.h"

namespace docsim {
namespace {

using Op = Condition::Op;

// What the documents hold under one key.
struct StoredValues {
  HashSet<std::string> texts;
  HashMap<std::string, std::string> by_folded;  // of those that are nothing but text
  std::vector<std::string> typed;               // the numbers, dates and truth values
};

absl::StatusOr<StoredValues> ReadStoredValues(const Snapshot& snapshot, const std::string& key) {
  ASSIGN_OR_RETURN(const auto all, snapshot.Live());
  StoredValues held;
  std::vector<Item> items;
  for (uint32_t segment = 0; segment < snapshot.segments(); ++segment) {
    ASSIGN_OR_RETURN(const auto column, snapshot.FieldValues(segment, key));
    for (const size_t value : column->ValuesOf(all->members[segment])) {
      column->ItemsOf(value, items);
      for (const auto [text, scalar] : items) {
        if (!held.texts.emplace(text).second || scalar->is_blank || scalar->is_object) continue;
        if ((scalar->is_number && !scalar->is_code) || scalar->is_date || scalar->is_truth) {
          held.typed.emplace_back(text);
        } else {
          held.by_folded.emplace(FoldCase(text), text);
        }
      }
    }
  }
  return held;
}

std::vector<std::string> WordsOf(std::string_view text) {
  std::vector<std::string> words(1);
  for (size_t at = 0; at < text.size();) {
    if (const UChar32 code = NextCodePoint(text, at); u_isalnum(code) != 0) {
      AppendCodePoint(code, words.back());
    } else {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

// A stored value that `operand` may have been meant as.
std::optional<std::string> LikelyMeant(const std::string& operand, const StoredValues& held) {
  if (held.texts.contains(operand)) return std::nullopt;
  const std::string folded = FoldCase(operand);
  if (held.by_folded.contains(folded)) return held.by_folded.at(folded);
  if (held.typed.size() > held.by_folded.size()) return held.typed.front();
  for (const absl::string_view part : absl::StrSplit(folded, absl::ByAnyChar("|;/"))) {
    const auto meant = held.by_folded.find(std::string(absl::StripAsciiWhitespace(part)));
    if (meant != held.by_folded.end()) return meant->second;
  }
  const std::vector<std::string> words = WordsOf(folded);
  const auto is_held = [&](const std::string& word) { return held.by_folded.contains(word); };
  if (words.empty() || !std::ranges::all_of(words, is_held)) return std::nullopt;
  return held.by_folded.at(words[0]);
}

bool IsBareText(const std::string& key, const Condition& operand) {
  if (operand.quoted) return false;
  const auto test = ValueTest::Of({.key = key, .value = operand.value}, /*now=*/0);
  return test.ok() && test->is_text();
}

absl::Status RefuseSlipsIn(const Snapshot& snapshot, const Condition& test, bool negated) {
  if (test.op == Op::kAnd || test.op == Op::kOr || test.op == Op::kNot) {
    for (const Condition& part : test.parts) {
      RETURN_IF_ERROR(RefuseSlipsIn(snapshot, part, negated != (test.op == Op::kNot)));
    }
    return absl::OkStatus();
  }
  const bool excludes =
      negated ? test.op == Op::kEqual || test.op == Op::kIn : test.op == Op::kNotEqual;
  if (!excludes) return absl::OkStatus();
  std::optional<StoredValues> held;
  for (const Condition& operand : OperandsOf(test)) {
    if (!IsBareText(test.key, operand)) continue;
    if (!held) {
      ASSIGN_OR_RETURN(held, ReadStoredValues(snapshot, test.key));
    }
    if (const std::optional<std::string> meant = LikelyMeant(operand.value, *held)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "no document's ", Quoted(test.key), " is ", Quoted(operand.value),
          ", so that spares none. One is ", Quoted(*meant), ". For several values write: not ",
          test.key, " in (A, B). If you mean this one, put it in quotes"));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RefuseSlips(const Snapshot& snapshot, std::span<const Condition> where) {
  for (const Condition& condition : where)
    RETURN_IF_ERROR(RefuseSlipsIn(snapshot, condition, /*negated=*/false));
  return absl::OkStatus();
}

}  // namespace docsim
