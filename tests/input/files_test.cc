#include "tests/input/fixture.h"

namespace docsim {
namespace {

using Files = InputTest;
using namespace std::string_literals;

TEST_F(Files, NamesATextFileByItsPath) {
  Write("d/Notes v1.2.TXT", "one\r\ntwo\r");
  EXPECT_EQ(ReadPath("./d/../d//Notes v1.2.TXT").documents,
            (Documents{{"d/Notes v1.2.TXT", "one\ntwo\n", "Notes v1.2"}}));
  EXPECT_EQ(Clean("README", "x"), (Documents{{"README", "x", "README"}}));
}

TEST_F(Files, WalksAFolder) {
  Write("d/top.txt", "t");
  Write("d/sport/2024/a.txt", "a");
  Write("d/sport/rows.csv", "id,text\nr,x\n");
  Write("d/.DS_Store", "\0\0\0\1"s);
  Write("d/.git/HEAD", "ref");
  Write("d/paper.pdf", "%PDF-1.4");
  Write("d/photo.txt", "\x89PNG\r\n");
  Write("d/program", "\177ELF\2\1\1\0\0\0"s);
  Write("d/run.log", "x");
  std::filesystem::create_directory_symlink(".", "d/loop");
  const Outcome outcome = ReadPath("d/");
  EXPECT_EQ(outcome.documents,
            (Documents{
                {"d/sport/2024/a.txt", "a", "a", "sport"}, {"r", "x"}, {"d/top.txt", "t", "top"}}));
  EXPECT_THAT(outcome.report.warnings,
              ElementsAre(HasSubstr("d/loop"), HasSubstr("d/paper.pdf"), HasSubstr("d/photo.txt"),
                          HasSubstr("d/program"), HasSubstr("d/run.log")));
  EXPECT_EQ(outcome.failure, "");
}

TEST_F(Files, EscapesNamesThatAreNotUtf8) {
  Write("d/\xc7\xd1/caf\xe9.txt", "x");
  EXPECT_EQ(ReadPath("d").documents, (Documents{{"d/%C7%D1/caf%E9.txt", "x", "caf%E9", "%C7%D1"}}));
}

TEST_F(Files, SaysWhatToDoWithOtherFormats) {
  EXPECT_THAT(Read("a.XLSX", "PK").failure, AllOf(HasSubstr("Excel"), HasSubstr("CSV")));
  EXPECT_THAT(Read("a.pdf", "").failure, HasSubstr("pdftotext"));
  EXPECT_THAT(Read("a.parquet", "").failure, HasSubstr("read_parquet"));
  EXPECT_THAT(Read("a.csv", "PK\3\4").failure, HasSubstr("zip"));
  EXPECT_THAT(Read("a.dat", "x").failure, HasSubstr("--format"));
  EXPECT_THAT(Read("a.dat", "x", {.format = Format::kText}).texts(), ElementsAre("x"));
  EXPECT_THAT(ReadPath("-").failure, HasSubstr("--format"));
  EXPECT_THAT(ReadPath("gone.csv").failure, HasSubstr("NOT_FOUND: gone.csv"));
}

TEST_F(Files, TakesNoTableForOneDocument) {
  const std::string table = "key\tbody\n1\ta\n";
  EXPECT_THAT(Read("a.txt", table, {.columns = {.text = {"body"}}}).bad,
              ElementsAre(HasSubstr("--format tsv")));
  EXPECT_THAT(Read("a.txt", "id,text\n1,a\n").bad, ElementsAre(HasSubstr("--format csv")));
  EXPECT_THAT(Read("a", "{\"text\":\"a\"}\n{\"text\":\"b\"}\n").bad,
              ElementsAre(HasSubstr("--format jsonl")));
  EXPECT_THAT(Read("a.txt", "words", {.columns = {.text = {"body"}}}).failure,
              HasSubstr("--format"));
  EXPECT_THAT(Read("a.txt", "words", {.no_header = true}).failure, HasSubstr("--format"));
  EXPECT_THAT(Read("a.txt", "id,text\n1,a\n", {.format = Format::kText}).ids(),
              ElementsAre("a.txt"));
  EXPECT_THAT(Read("a.txt", "Mind, body, and soul\nwords\n").ids(), ElementsAre("a.txt"));
}

TEST_F(Files, LoadsStopWords) {
  Write("stop.lst", "\ufeff# ours\r\nFoo bar\r\n그리고, baz | a comment\r\n");
  EXPECT_THAT(LoadStopWords("stop.lst").value().words, ElementsAre("Foo", "bar", "그리고", "baz"));
  EXPECT_EQ(LoadStopWords("english").value().kind, StopWords::Kind::kEnglish);
  EXPECT_THAT(LoadStopWords("french").status().ToString(), HasSubstr("english, none or a file"));
}

}  // namespace
}  // namespace docsim
