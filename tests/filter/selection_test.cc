#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "docsim/maintenance.h"
#include "index/filter/document_test.h"
#include "index/search/context.h"
#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class Where : public ::testing::Test {
 protected:
  // One document for each value of the key "v", with the ids a, b, c... A value in <> is JSON, and
  // null stands for none.
  void Store(std::initializer_list<const char*> values) {
    std::vector<Document> documents;
    for (const char* given : values) {
      Document& document = documents.emplace_back(Document{{next_id_++}, "word"});
      if (given == nullptr) continue;
      const std::string value = given;
      const bool is_json = value.starts_with('<');
      document.fields = {{"v", is_json ? value.substr(1, value.size() - 2) : value, is_json}};
    }
    Add(scratch_.path(), documents);
  }

  static std::vector<Condition> Parse(const std::string& text) {
    return {Must(ParseCondition(text))};
  }

  // The ids in a row, or the error.
  std::string Select(const std::string& text) const {
    const auto ids = Latest(scratch_.path()).Select(Parse(text));
    return ids.ok() ? absl::StrJoin(*ids, "") : ids.status().ToString();
  }

  std::vector<std::string> Warnings(const std::string& text) const {
    return Must(Latest(scratch_.path()).Warnings(Parse(text)));
  }

  Scratch scratch_;
  char next_id_ = 'a';
};

// A large segment keeps some keys as columns too.
void ExpectColumns(const std::vector<Document>& documents, const std::vector<std::string>& keys,
                   std::initializer_list<const char*> conditions) {
  const Scratch scratch;
  Add(scratch / "large", documents);
  Must(Check(scratch / "large"));
  const Searcher large = Latest(scratch / "large");
  EXPECT_THAT(Must(large.context().snapshot().OpenReader(0)).directory()->value_keys(),
              ::testing::ElementsAreArray(keys));
  for (const char* text : conditions) {
    const std::vector<Condition> where = {Must(ParseCondition(text))};
    std::vector<std::string> expected;
    DocumentTest test = Must(DocumentTest::Of(where, 0));
    FieldPaths paths;
    for (const Document& document : documents) {
      if (test.IsMetBy(document, paths)) expected.push_back(document.id);
    }
    EXPECT_FALSE(expected.empty()) << text;
    EXPECT_EQ(Must(large.Select(where)), expected) << text;
  }
}

TEST(StoredColumns, SelectWhatTheDocumentsDo) {
  std::vector<Document> documents;
  for (int i = 0; i < 9000; ++i) {
    Document& document = documents.emplace_back(Document{absl::StrCat(i), "word"});
    if (i % 3 == 0) document.label = absl::StrCat("[", i % 2, "]");
    const std::array<Field, 5> values = {
        Field{"v", "7", true}, {"v", "7"}, {"v", ""}, {"v", "[7,8]", true}, {"v", "['a', 7]"}};
    if (i % 7 < 5 && i < 8900) document.fields.push_back(values[i % 7]);
    document.fields.push_back({"unique", absl::StrCat(i), true});
    document.fields.push_back(i % 2 == 0 ? Field{"a.b", "1", true}
                                         : Field{"a", R"({"b":2})", true});
  }
  ExpectColumns(
      documents, {"a", "label", "unique", "v"},
      {"v=7", "v='7'", "v=''", "not v exists", "v=a", "label='[1]'", "unique>8000", "a.b>0"});
}

TEST(StoredColumns, HoldAFigureForEachDocumentOfAFullSegmentUnderFourKeys) {
  std::vector<Document> documents;
  for (uint32_t i = 0; i < kMaxSegmentSize; ++i) {
    const std::string number = absl::StrCat(i);
    documents.push_back(
        {.id = number,
         .text = "word",
         .fields = {{"name", absl::StrCat(number, "-4f1a")},
                    {"at", absl::StrCat("2026-01-31T10:00:00.", 100000 + i, "+01:00")},
                    {"b", number, true},
                    {"c", number},
                    {"d", number},
                    {"fifth", number}}});
  }
  documents[20000].fields.erase(documents[20000].fields.begin() + 3);  // its "c"
  ExpectColumns(documents, {"at", "b", "c", "d"},
                {"b=65535", "b=0", "not c exists", "c>=65534", "at>2026-01-31T09:00:00.165Z",
                 "fifth>=65534"});
}

TEST_F(Where, QuotesAreNoPartOfTheValueAndMakeItText) {
  Store({"en", "fr", "12.50", "<12.5>", "True"});
  EXPECT_EQ(Select("v!='en'"), "bcde");
  EXPECT_EQ(Select("v=='fr'"), "b");
  EXPECT_EQ(Select("v='12.5'"), "d");
  EXPECT_EQ(Select("v='true'"), "");
  EXPECT_THAT(Warnings("v='12.5'"), IsEmpty());
}

TEST_F(Where, ABareNumberIsComparedByValue) {
  Store({"12.50", "<12.5>", "1.25e1", " +12.5 ", "13", "012.5", "<9007199254740993>",
         "123456789012345678901234"});
  EXPECT_EQ(Select("v=12.5"), "abcd");
  EXPECT_EQ(Select("v!=12.5"), "efgh");
  EXPECT_EQ(Select("v=012.5"), "f");
  EXPECT_EQ(Select("v<13"), "abcdf");
  EXPECT_EQ(Select("v=9007199254740992 or v=123456789012345678901235"), "");
  EXPECT_EQ(Select("v in (9007199254740993, 123456789012345678901234.0)"), "gh");
}

TEST_F(Where, AnIdIsText) {
  Add(scratch_.path(), {{"7", ""}, {"7.0", ""}, {"x", ""}});
  EXPECT_EQ(Select("id=7"), "7");
  EXPECT_EQ(Select("not id in (7, x)"), "7.0");
}

TEST_F(Where, ATruthValueHasAnyLetterCase) {
  Store({"True", "TRUE", "<true>", "false", "<false>", "", nullptr});
  EXPECT_EQ(Select("v=true"), "abc");
  EXPECT_EQ(Select("v!=True"), "de");
  EXPECT_EQ(Select("not v=true"), "defg");
  EXPECT_EQ(Select("v exists"), "abcde");
  EXPECT_EQ(Select("v=''"), "f");
  EXPECT_THAT(Warnings("v=true"), IsEmpty());
}

TEST_F(Where, DatesMeetPeriods) {
  Store({"2024-03-01 10:00:00 +0800", "2024/03/01", "2020-03-31T23:30:00-02:00", "1 Jan 2020",
         "2019-12-31", "<2021>"});
  EXPECT_EQ(Select("v>=2020-01-01"), "abcd");
  EXPECT_EQ(Select("v>=2020"), "abcdf");
  EXPECT_EQ(Select("v>2020"), "abf");
  EXPECT_EQ(Select("v=2020"), "cd");
  EXPECT_EQ(Select("v<=2020-03"), "cde");
  EXPECT_EQ(Select("v in (2020-03, March 1st 2024)"), "abc");
  EXPECT_EQ(Select("v>2020-04-01T01:00Z and v<2024-03-01T02:00Z"), "bc");
  EXPECT_EQ(Select("v=2024-03-01T02:00Z"), "a");
}

TEST_F(Where, NowMovesWithinOneCommit) {
  const auto stamp = [](absl::Duration from_now) {
    return absl::FormatTime(absl::Now() + from_now, absl::UTCTimeZone());
  };
  Store({stamp(absl::Hours(-31 * 24)).c_str(), stamp(absl::Hours(-2)).c_str(),
         stamp(absl::Hours(24)).c_str()});
  EXPECT_EQ(Select("v>=now-30d"), "bc");
  EXPECT_EQ(Select("v>NOW - 90m or v<now-4w"), "ac");

  const absl::Time due = absl::Now() + absl::Milliseconds(300);
  Store({absl::FormatTime(due, absl::UTCTimeZone()).c_str()});
  const Searcher searcher = Latest(scratch_.path());
  Must(searcher.Select(Parse("v<=now")));
  absl::SleepFor(due - absl::Now() + absl::Milliseconds(1));
  EXPECT_THAT(Must(searcher.Select(Parse("v<=now"))), ElementsAre("a", "b", "d"));
}

TEST_F(Where, AListMeetsATestIfAnItemDoes) {
  Store({R"(<["wild","uk"]>)", R"(<["uk",null]>)", "<[]>", "wild", nullptr});
  EXPECT_EQ(Select("v=wild"), "ad");
  EXPECT_EQ(Select("v!=wild"), "bc");
  EXPECT_EQ(Select("not v=wild"), "bce");
  EXPECT_EQ(Select("v exists"), "abd");
  EXPECT_EQ(Select("v.0=uk"), "b");
}

TEST_F(Where, AKeyMayBeADottedPath) {
  Store({R"(<{"likes":3,"by":[{"name":"Ann"},{"name":"Bo"}]}>)", R"(<{"likes":1,"a.b":{"c":5}}>)",
         R"(<{"likes":null}>)"});
  EXPECT_EQ(Select("v.likes>2"), "a");
  EXPECT_EQ(Select("not v.likes exists"), "c");
  EXPECT_EQ(Select("v.by.name=Bo"), "a");
  EXPECT_EQ(Select("v.by.0.name=Bo"), "");
  EXPECT_EQ(Select("v.a.b.c=5"), "b");
  EXPECT_THAT(Select("v.lkes!=2"), HasSubstr("NOT_FOUND"));
  EXPECT_THAT(Select("v!=x"), HasSubstr("v.KEY"));
}

TEST_F(Where, AValueThatCannotBeReadIsUnknownAndCounted) {
  Store({"5", "n/a", "$15", nullptr});
  EXPECT_EQ(Select("v!=4"), "a");
  EXPECT_EQ(Select("not v<1"), "a");
  EXPECT_EQ(Select("not v=4"), "ad");
  EXPECT_EQ(Select("v>9 or id=b"), "b");
  EXPECT_THAT(Warnings("v>1"), ElementsAre(HasSubstr(R"(2 values of "v", such as "n/a")")));
}

TEST_F(Where, IfNoValueCanBeReadThatIsAnError) {
  Store({"03/04/2024", "$15"});
  EXPECT_THAT(Select("v>=2020-01-01"), AllOf(HasSubstr("INVALID_ARG"), HasSubstr("03/04/2024")));
  Remove(scratch_.path(), {"a"});
  EXPECT_THAT(Select("v>1"), AllOf(HasSubstr("INVALID_ARG"), HasSubstr("$15")));
  EXPECT_THAT(Select("v!=true"), HasSubstr("in quotes"));
}

TEST_F(Where, ValuesThatWereMeantAsSeveralGetAWarning) {
  Store({"en", "War and Peace"});
  EXPECT_THAT(Warnings("v=en or fr"), ElementsAre(HasSubstr("v in (A, B)")));
  EXPECT_THAT(Warnings("v=War and Peace"), IsEmpty());
}

TEST_F(Where, AKeyStaysKnownAfterItsLastDocument) {
  Store({R"(<{"draft":true,"by":[{"name":"Ann"}]}>)", nullptr, nullptr});
  Add(scratch_.path(), {{"d", "", "Title", "x", {{"draft", "true", true}}}});
  Remove(scratch_.path(), {"a"});
  Add(scratch_.path(), {{"d", ""}}, {.replace = true});
  Must(Compact(scratch_.path()));
  for (const char* key : {"draft", "v", "v.draft", "v.by.name", "v.by.0.name", "label", "title"}) {
    EXPECT_EQ(Select(absl::StrCat("not ", key, "=true")), "bcd") << key;
  }
  EXPECT_THAT(Select("not drafts=true"), HasSubstr("NOT_FOUND"));
  EXPECT_THAT(Select("not v.by.age=1"), HasSubstr("NOT_FOUND"));
  EXPECT_THAT(Select("not v.2032=1"), HasSubstr("NOT_FOUND"));
  EXPECT_THAT(Select("not draft.0=1"), HasSubstr("NOT_FOUND"));
}

TEST_F(Where, NoMessageShowsADocumentOutsideTheScope) {
  Add(scratch_.path(), {{"a", "storm", "Storm at sea", "open", {{"n", "1"}}},
                        {"b", "storm", "Storm at sea", "open"},
                        {"hidden", "storm", "Storm at sea", "shut", {{"n", "secret"}}},
                        {"d", "storm", "Secret merger", "shut", {{"secret", "secret"}}}});
  const Searcher searcher = Latest(scratch_.path());
  const std::vector<Condition> scope = Parse("label=open");
  const auto error = [&](const Query& query, std::vector<Condition> where = {}) {
    const absl::Status status =
        searcher.Search(query, {.where = std::move(where), .scope = scope}).status();
    return status.ToString(absl::StatusToStringMode::kWithNoExtraData);
  };
  EXPECT_THAT(error(Query::Title("Secret merge")), Not(HasSubstr("merger")));
  EXPECT_THAT(error(Query::Title("Storm at sea")),
              AllOf(HasSubstr("2 documents"), ::testing::EndsWith("a, b")));
  EXPECT_THAT(searcher.Search(Query::Id("a"), {.scope = Parse("secret>1")}).status().ToString(),
              AllOf(HasSubstr("FAILED_PRECONDITION"), Not(HasSubstr("secret"))));
  EXPECT_THAT(error(Query::Id("a"), Parse("x=1")),
              AllOf(HasSubstr("\"n\""), Not(HasSubstr("secret"))));
  EXPECT_EQ(error(Query::Id("a"), Parse("secret>1")), "OK");
  EXPECT_THAT(Must(searcher.Warnings(Parse("n>0"), scope)), IsEmpty());
  EXPECT_THAT(Must(searcher.CompleteTitle("s", 9, scope)), ElementsAre("Storm at sea"));
}

TEST_F(Where, ATreeThatNoParserMadeHasTheSameLimits) {
  Store({"1"});
  Condition deep{"v", Condition::Op::kExists};
  for (int i = 0; i < 200; ++i) deep = {.op = Condition::Op::kNot, .parts = {deep}};
  const Searcher searcher = Latest(scratch_.path());
  EXPECT_TRUE(absl::IsInvalidArgument(searcher.Select({&deep, 1}).status()));
  const std::vector many(kMaxConditionTests + 1, Condition{"v", Condition::Op::kExists});
  EXPECT_TRUE(absl::IsInvalidArgument(searcher.Select(many).status()));
}

}  // namespace
}  // namespace docsim::testing
