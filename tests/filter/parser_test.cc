#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "docsim/condition.h"

namespace docsim {
namespace {

using ::testing::HasSubstr;

// In prefix form, with a bare value in <> and a quoted one in {}.
std::string Spell(const Condition& condition) {
  constexpr std::array kNames = {
      "=", "!=", "<", "<=", ">", ">=", "in", "exists", "and", "or", "not"};
  std::vector<std::string> words = {kNames[static_cast<size_t>(condition.op)]};
  const auto value_of = [](const Condition& one) {
    return absl::StrCat(one.quoted ? "{" : "<", one.value, one.quoted ? "}" : ">");
  };
  if (condition.op <= Condition::Op::kExists) words.push_back("[" + condition.key + "]");
  if (condition.op < Condition::Op::kIn) words.push_back(value_of(condition));
  for (const Condition& part : condition.parts) {
    words.push_back(condition.op == Condition::Op::kIn ? value_of(part) : Spell(part));
  }
  return "(" + absl::StrJoin(words, " ") + ")";
}

std::string Parsed(const std::string& text) {
  const absl::StatusOr<Condition> condition = ParseCondition(text);
  EXPECT_TRUE(condition.ok() || absl::IsInvalidArgument(condition.status()));
  return condition.ok() ? Spell(*condition) : std::string(condition.status().message());
}

TEST(ConditionParser, ReadsEachForm) {
  const std::pair<const char*, const char*> cases[] = {
      {"lang=en", "(= [lang] <en>)"},
      {" lang == 'fr' ", "(= [lang] {fr})"},
      {"lang!='en'", "(!= [lang] {en})"},
      {"lang!=“en”", "(!= [lang] {en})"},
      {R"("my = key"<=2)", "(<= [my = key] <2>)"},
      {"name='O''Brien'", "(= [name] {O'Brien})"},
      {"name!=O'Brien", "(!= [name] <O'Brien>)"},
      {"note=''", "(= [note] {})"},
      {"Release Year>=2000", "(>= [Release Year] <2000>)"},
      {"(price (usd)<5)", "(< [price (usd)] <5>)"},
      {"m.likes>2", "(> [m.likes] <2>)"},
      {"a IN (x, 'y, z' ,1 2)", "(in [a] <x> {y, z} <1 2>)"},
      {"a exists and b Exists", "(and (exists [a]) (exists [b]))"},
      {"file exists=true", "(= [file exists] <true>)"},
      {"not=1", "(= [not] <1>)"},
      {"order=1 or android=2", "(or (= [order] <1>) (= [android] <2>))"},
      {"a=1 or b=2 AND not c=3", "(or (= [a] <1>) (and (= [b] <2>) (not (= [c] <3>))))"},
      {"(a=1 or b=2)and(c=3)", "(and (or (= [a] <1>) (= [b] <2>)) (= [c] <3>))"},
      {"NOT(a in(x))", "(not (in [a] <x>))"},
      {"date>=2024-03-01 10:00 +0800", "(>= [date] <2024-03-01 10:00 +0800>)"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(Parsed(text), expected) << text;
}

TEST(ConditionParser, ABareValueEndsOnlyWhereATestFollows) {
  const std::pair<const char*, const char*> cases[] = {
      {"title=War and Peace", "(= [title] <War and Peace>)"},
      {"title=War and Peace and n>1", "(and (= [title] <War and Peace>) (> [n] <1>))"},
      {"title=To Be or Not to Be", "(= [title] <To Be or Not to Be>)"},
      {"(title=Heat (1995)) or n exists", "(or (= [title] <Heat (1995)>) (exists [n]))"},
      {"title=Love and (Other) Drugs", "(= [title] <Love and (Other) Drugs>)"},
      {"city=Paris, Texas", "(= [city] <Paris, Texas>)"},
      {"url=a?b=c&d=e", "(= [url] <a?b=c&d=e>)"},
      {"a=x and not (b in (y))", "(and (= [a] <x>) (not (in [b] <y>)))"},
      {"a in (War and Peace, b)", "(in [a] <War and Peace> <b>)"},
      {"label!=R&D", "(!= [label] <R&D>)"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(Parsed(text), expected) << text;
}

TEST(ConditionParser, PointsAtWhatCannotBeReadAndShowsTheRightForm) {
  const std::array<const char*, 3> cases[] = {
      {"lang!=en or fr", R"(character 10, "or fr")", "not lang in (A, B)"},
      {"lang!=en,fr", "character 9", "lang!=A and lang!=B"},
      {"not lang=en or fr", "character 13", "not lang in (A, B)"},
      {"not (a=1 and b=x, y)", "character 17", "put it in quotes"},
      {"lang!=en && n>1", R"(character 10, "&& n>1")", "lang!=en and n>1"},
      {"lang=en || lang=fr", "character 9", "`and` or `or`"},
      {"lang!=en n>1", "character 11", "`and` or `or`"},
      {"lang!=[en]", "character 7", "the value alone"},
      {R"(lang!=\"en\")", "character 7", "the value alone"},
      {"lang!=", "its end", "''"},
      {"date!=13/04/2024", "character 7", "year first"},
      {"date<13/04/2024", "character 6", "year first"},
      {"date>now-3y", "character 6", "now-30d"},
      {"lang<>en", "character 5", "the signs are"},
      {"n=>1", "character 2", "the signs are"},
      {"lang not in (en)", "character 1", "not lang in"},
      {"lang in ()", "character 10", "missing"},
      {"lang in (en", "character 9", "never closed"},
      {"(é=1", "character 1", "never closed"},
      {"é=1)", "character 4", "no ( matches"},
      {"a='x", "character 3", "never closed"},
      {"a='Bob's'", "character 8", "a quote twice"},
      {"a='x' and", "its end", "KEY=VALUE"},
      {"year", "character 1", "KEY=VALUE"},
      {"", "its end", "KEY=VALUE"},
  };
  for (const auto& [text, place, advice] : cases) {
    EXPECT_THAT(Parsed(text),
                ::testing::AllOf(HasSubstr(absl::StrCat(" at ", place)), HasSubstr(advice)));
  }
}

TEST(ConditionParser, HasLimits) {
  const auto nested = [](size_t depth) {
    return std::string(depth, '(') + "a=1" + std::string(depth, ')');
  };
  EXPECT_EQ(Parsed(nested(kMaxConditionDepth)), "(= [a] <1>)");
  EXPECT_THAT(Parsed(nested(kMaxConditionDepth + 1)), HasSubstr("limit of 64"));
  EXPECT_THAT(Parsed(nested(400'000)), HasSubstr("limit of 64"));
  EXPECT_THAT(Parsed("a=" + std::string(kMaxConditionBytes, 'x')), HasSubstr("limit of 1 MiB"));
  const auto joined = [](size_t count, const char* part, const char* glue) {
    return absl::StrJoin(std::vector<std::string>(count, part), glue);
  };
  EXPECT_TRUE(ParseCondition(joined(kMaxConditionTests, "a=1", " or ")).ok());
  EXPECT_THAT(Parsed(joined(kMaxConditionTests + 1, "a=1", " or ")), HasSubstr("1024 tests"));
  EXPECT_EQ(ParseCondition("id in (" + joined(100'000, "abc", ",") + ")")->parts.size(), 100'000);
  EXPECT_THAT(Parsed("a=\xff"), HasSubstr("UTF-8"));
}

}  // namespace
}  // namespace docsim
