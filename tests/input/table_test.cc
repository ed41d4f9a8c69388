#include <random>

#include "absl/strings/str_replace.h"
#include "tests/fuzz/records.h"
#include "tests/input/fixture.h"

namespace docsim {
namespace {

using Table = InputTest;
using namespace std::string_literals;

TEST_F(Table, ReadsEverySavedFormAsTheCleanFile) {
  const Documents clean = {{"007", "one\ntwo", "A"}, {"7", "say \"hi\"", "B"}};
  const std::string csv = "id,title,text\n007,A,\"one\ntwo\"\n7,B,\"say \"\"hi\"\"\"\n";
  const auto with = [&](const char* from, const char* to) {
    return absl::StrReplaceAll(csv, {{from, to}});
  };
  std::string utf16le = "\xff\xfe";
  std::string utf16be = "\xfe\xff";
  for (const char c : csv) {
    utf16le += {c, 0};
    utf16be += {0, c};
  }
  const std::string padded_rows = absl::StrReplaceAll(csv, {{"t\n", "t,,\n"}, {"\"\n", "\",,\n"}});
  for (const std::string& form : {csv,
                                  "\xef\xbb\xbf" + csv,
                                  utf16le,
                                  utf16be,
                                  with("\n", "\r\n"),
                                  with("\n", "\r"),
                                  csv.substr(0, csv.size() - 1),
                                  "\n,,\n" + with("\"\n", "\"\n\n,,\n \n"),
                                  padded_rows,
                                  "sep=;\n" + with(",", ";"),
                                  "sep=~\r\n" + with(",", "~"),
                                  with(",", ";"),
                                  with(",", "\t"),
                                  with(",", "|"),
                                  with(",", ", "),
                                  "Films\n" + csv,
                                  "```csv\n" + csv + "```\n",
                                  "Overview\n" + csv,
                                  "Films, by year, and by title\n\n" + with(",", ";"),
                                  "\"Films\" of ours,,\n" + csv,
                                  with("title", "Title"),
                                  with("title", " title "),
                                  with("id,", "\"ID\",")}) {
    EXPECT_EQ(Clean("a.csv", form), clean) << form;
  }
  EXPECT_EQ(Clean("a.TSV", with(",", "\t")), clean);
}

TEST_F(Table, KeepsLargeCellsWhole) {
  const std::string cell = std::string(200'000, 'x') + "\r\n,\0y"s;
  EXPECT_THAT(Read("a.csv", "id,text\na,\"" + cell + "\"\n").texts(), ElementsAre(cell));
  EXPECT_THAT(Read("a.csv", "id,text\na,b\0\n"s).texts(), ElementsAre("b\0"s));
}

TEST_F(Table, FillsShortRowsWithOneWarning) {
  const Outcome outcome = Read("a.csv", "id,text,year\na,x,1\nb,y\nc\n");
  EXPECT_THAT(outcome.texts(), ElementsAre("x", "y", ""));
  EXPECT_THAT(outcome.report.warnings,
              ElementsAre(AllOf(HasSubstr("2 rows"), HasSubstr("line 3"))));
}

TEST_F(Table, RefusesBadRowsByLineAndGoesOn) {
  const Outcome outcome = Read("a.csv",
                               "id,text\r\na,\"x\r\ny\"\r\nb,too,many\r\nc,\"open\r\nd,\"fine\"\r\n"
                               "e,5\" disk\r\nf,caf\xe9\r\ng,\"never\r\nh,last");
  EXPECT_THAT(outcome.ids(), ElementsAre("a", "d", "e", "h"));
  EXPECT_THAT(outcome.bad, ElementsAre(HasSubstr("a.csv:4: the row has 3 cells"),
                                       HasSubstr("a.csv:5: a quote is never closed"),
                                       HasSubstr("a.csv:8: the text is not UTF-8"),
                                       HasSubstr("a.csv:9: a quote is never closed")));
}

TEST_F(Table, TakesQuotationsInUnquotedTsv) {
  EXPECT_THAT(Read("a.tsv", "id\ttext\na\t\"No\", she said\n").texts(),
              ElementsAre("\"No\", she said"));
}

TEST_F(Table, TellsUnquotedTsvFromASpreadsheets) {
  const std::string plain = "id\ttext\n1\t\"Wait\n2\tsecond\n3\tit is 15\"\n4\t\"last\n";
  const Outcome outcome = Read("a.tsv", plain);
  EXPECT_THAT(outcome.texts(), ElementsAre("\"Wait", "second", "it is 15\"", "\"last"));
  EXPECT_THAT(outcome.report.warnings, ElementsAre(HasSubstr("line 2")));
  EXPECT_THAT(Read("a.tsv", plain, {.quotes = Quotes::kDouble}).ids(), ElementsAre("1"));
  EXPECT_THAT(Read("a.tsv", "id\ttext\n1\t\"a\nb\"\n2\t\"c\nd\te\"\n").texts(),
              ElementsAre("a\nb", "c\nd\te"));
  EXPECT_THAT(Read("a.tsv", "id\ttext\n1\t\"a\n2\tb\n3\n4\tc\"\n").bad,
              ElementsAre(HasSubstr("--quotes double or --quotes none")));
  EXPECT_THAT(Read("a.csv", "id,text\n1,\"a\"\n", {.quotes = Quotes::kNone}).texts(),
              ElementsAre("\"a\""));
}

TEST_F(Table, ReadsBackslashesWhenTold) {
  for (const char* cell : {R"("a 12\" ruler")", R"("a \", b")", R"("a 12\"")"}) {
    EXPECT_THAT(Read("a.csv", std::string("id,text\n1,") + cell + "\n").bad,
                ElementsAre(HasSubstr("--quotes backslash")))
        << cell;
  }
  EXPECT_THAT(Read("a.csv", "id,text\n1,\"a 12\\\" \\\\\"\n2,b\\,c\\nd\\e\n",
                   {.quotes = Quotes::kBackslash})
                  .texts(),
              ElementsAre("a 12\" \\", "b,c\nd\\e"));
  EXPECT_THAT(Read("a.csv", "id,text\n1,\"C:\\\"\n").texts(), ElementsAre("C:\\"));
}

TEST_F(Table, NamesColumnsByPlaceWhereTheFileDoesNot) {
  const std::string spilled = "label,text,,,\nham,soon,,,\nham,ring me,after six,,\n";
  const Documents documents = Clean("a.csv", spilled);
  EXPECT_THAT(documents.at(0).fields, IsEmpty());
  EXPECT_THAT(documents.at(1).fields, ElementsAre(Field{"column_3", "after six"}));
  EXPECT_THAT(Read("a.csv", spilled, {.columns = {.text = {"text", "column_3"}}}).texts(),
              ElementsAre("soon", "ring me\nafter six"));

  const std::string bare = "\"3\",\"Rate\",\"The bank; cut it\"\n4,Goal,\"Late, again\"\n";
  const Columns third{.text = {"column_3"}};
  EXPECT_THAT(Read("a.csv", bare, {.columns = third}).failure, HasSubstr("--no-header"));
  EXPECT_THAT(Read("a.csv", bare, {.columns = third, .no_header = true}).texts(),
              ElementsAre("The bank; cut it", "Late, again"));
  EXPECT_THAT(Read("a.csv", "1;a, b;c\n2;d;e\n", {.columns = third, .no_header = true}).texts(),
              ElementsAre("c", "e"));
  EXPECT_THAT(Read("a.csv", "one\ntwo; three\n", {.no_header = true}).texts(),
              ElementsAre("one", "two; three"));
}

TEST_F(Table, KeepsTheTextOfHtmlInAColumn) {
  const std::string csv = "id,title,body,note\n1,A &amp; B,<p>x<br>y</p>,<b>z</b>\n";
  EXPECT_EQ(Clean("a.csv", csv, {.columns = {.html = {"Body", "title", "note"}}}),
            (Documents{{"1", "x\ny", "A & B", {}, {{"note", "z"}}}}));
  EXPECT_THAT(Read("a.csv", csv, {.columns = {.html = {"bdy"}}}).failure, HasSubstr("no column"));
}

TEST_F(Table, CountsEmptyCellsAsDocuments) {
  EXPECT_EQ(Clean("a.csv", "id,text,title\na,,\n"), (Documents{{"a", ""}}));
  EXPECT_THAT(Read("a.csv", "text\nx\n\"\"\n\n").texts(), ElementsAre("x", ""));
  EXPECT_THAT(Clean("a.csv", ""), IsEmpty());
}

TEST_F(Table, NeverTakesARowForTheHeader) {
  for (const char* csv : {"kind,plot\nimage,a\n", "kind,plot\ntext,a\n", ",kind,plot\n0,text,a\n",
                          "kind,plot\n1,image|text|sound|film\n"}) {
    EXPECT_THAT(Read("a.csv", csv).failure,
                AllOf(HasSubstr("a.csv:1"), HasSubstr(R"("kind", "plot")"), HasSubstr("--text")));
  }
  EXPECT_THAT(Read("a.csv", "Our notes\ntext\nx\n").texts(), ElementsAre("x"));
}

TEST_F(Table, PassesOverARepeatedHeader) {
  const Outcome outcome = Read("a.csv", "id,text\na,x\n\xef\xbb\xbfid,text\nb,y\n");
  EXPECT_THAT(outcome.ids(), ElementsAre("a", "b"));
  EXPECT_THAT(outcome.report.warnings, ElementsAre(HasSubstr("line 3")));
}

TEST_F(Table, LosesNoColumn) {
  const Documents documents =
      Clean("a.csv", ",id,key,text,plot,note,note,title,name\n0,i,k,t,p,m,n,u,\n",
            {.columns = {.id = "key", .text = {"plot"}, .title = "name"}});
  const std::vector<Field> fields = {{"column_1", "0"}, {"id_2", "i"},   {"text_2", "t"},
                                     {"note", "m"},     {"note_2", "n"}, {"title_2", "u"}};
  EXPECT_EQ(documents, (Documents{{.id = "k", .text = "p", .fields = fields}}));
  CheckRoundTrip(documents);
}

TEST_F(Table, ChoosesColumns) {
  const std::string csv = "description,body,title\nd,b,t\n";
  const Outcome outcome = Read("a.csv", csv);
  EXPECT_THAT(outcome.texts(), ElementsAre("b"));
  EXPECT_THAT(outcome.report.columns.text, ElementsAre("body"));
  EXPECT_EQ(outcome.report.columns.title, "title");
  EXPECT_THAT(Read("a.csv", csv, {.columns = {.text = {"title", "body"}}}).texts(),
              ElementsAre("t\nb"));
  EXPECT_THAT(Read("a.csv", csv, {.columns = {.label = "titel"}}).failure,
              HasSubstr("Did you mean \"title\"?"));
  EXPECT_THAT(Read("a.csv", "text,text\na,b\n").failure, HasSubstr("two columns"));
}

TEST_F(Table, ReadsBackRandomCellsInPiecesOfAnySize) {
  std::mt19937 random(1);
  const Strings parts = {"a", " ", ",", ";", "\"", "\n", "\r", "\t", "한"};
  for (int round = 0; round < 300; ++round) {
    Documents expected;
    std::string csv = "id,text\n";
    for (int row = 0; row < 5; ++row) {
      std::string text;
      for (size_t size = random() % 8; size-- > 0;) text += parts[random() % parts.size()];
      expected.push_back({std::to_string(row), text});
      const bool plain = text.find_first_of(",\"\r\n") == std::string::npos;
      csv += std::to_string(row) + "," +
             (plain ? text : "\"" + absl::StrReplaceAll(text, {{"\"", "\"\""}}) + "\"") + "\n";
    }
    ASSERT_EQ(ReadRecords(csv, 1 + random() % 9, Format::kCsv), expected) << csv;
  }
}

}  // namespace
}  // namespace docsim
