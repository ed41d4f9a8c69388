#include "tests/fuzz/records.h"
#include "tests/input/fixture.h"

namespace docsim {
namespace {

using Json = InputTest;

TEST_F(Json, ReadsEveryLayout) {
  const std::string a = R"({"id": 7, "text": "a]}\"\\"})";
  const std::string b = R"({"ID": "007", "Body": null})";
  const Documents clean = {{"7", "a]}\"\\"}, {"007", ""}};
  const Strings lines = {a + "\n" + b, "\xef\xbb\xbf" + a + "\r\n\r\n " + b + " \r\n",
                         a + "\r" + b};
  Strings forms = {"[" + a + "," + b + "]", "[\n " + a + ",\n " + b + "\n]\n",
                   "{\n" + a.substr(1) + "\n" + b, a + b};
  forms.insert(forms.end(), lines.begin(), lines.end());
  for (const std::string& form : lines) EXPECT_EQ(Clean("a.ndjson", form), clean) << form;
  for (const std::string& form : forms) EXPECT_EQ(Clean("a.json", form), clean) << form;
  EXPECT_EQ(ReadRecords(forms[1], 1, Format::kJson), clean);
  EXPECT_THAT(Clean("a.json", " [ ] "), IsEmpty());
}

TEST_F(Json, KeepsOtherValuesAsMinifiedJson) {
  const Documents documents =
      Clean("a.jsonl", R"({"id": 123456789012345678901234, "text": NaN, "n": 1.50 , "gone": null, )"
                       R"("s": "1", "o": { "k\u00e9" : [ true, "a b", {} , NaN ] }, "label": 0})");
  const std::vector<Field> fields = {
      {"n", "1.50", true}, {"s", "1"}, {"o", R"({"ké":[true,"a b",{},null]})", true}};
  EXPECT_EQ(documents, (Documents{{"123456789012345678901234", "", std::nullopt, "0", fields}}));
}

TEST_F(Json, RefusesBrokenRecordsByLineAndGoesOn) {
  for (const std::string broken :
       {R"({"text": "a")", R"({"text": "a"} x)", R"({"text": "a"}})", R"({"text": "a",})",
        R"({"text": "a", "n": 01})", R"({"text": "a", "o": [1,]})", R"({"text": "a", "o": [tru]})",
        R"({"text": "\ud83d"})", R"({"text": "a", "o": {"k" 1}})", R"({"text": "a", "o": [1}})",
        R"({"text": })", R"({"text": "a)", "[1]", "7", "{}", R"({"other": "a"})",
        R"({"text": {"a": 1}})", R"({"text": "a", "text": "b"})", "{\"text\": \"\xff\"}"}) {
    const Outcome outcome = Read("a.jsonl", "{\"text\":\"x\"}\n" + broken + "\n{\"text\":\"y\"}");
    EXPECT_THAT(outcome.texts(), ElementsAre("x", "y")) << broken;
    EXPECT_THAT(outcome.bad, ElementsAre(HasSubstr("a.jsonl:2: "))) << broken;
  }
}

TEST_F(Json, RefusesBrokenArrays) {
  const Outcome outcome =
      Read("a.json", "[{\"text\":\"x\"},\n{\"text\" 1},\n3,\n{\"text\":\"y\"},\n{\"text\":\"z");
  EXPECT_THAT(outcome.texts(), ElementsAre("x", "y"));
  EXPECT_THAT(outcome.bad, ElementsAre(HasSubstr("a.json:2"), HasSubstr("a.json:3")));
  EXPECT_THAT(outcome.failure, HasSubstr("FAILED_PRECONDITION: a.json:5"));
  EXPECT_THAT(Read("a.json", R"([{"text":"x"})").failure, HasSubstr("closing bracket"));
}

TEST_F(Json, RefusesAFileWithoutATextColumnWhole) {
  EXPECT_THAT(Read("a.jsonl", "{\"plot\":\"x\"}\n{\"plot\":\"y\"}").failure,
              AllOf(HasSubstr("\"plot\""), HasSubstr("--text")));
}

TEST_F(Json, LimitsDepth) {
  const auto nested = [](size_t depth) {
    return R"({"text":"a","o":)" + std::string(depth - 1, '[') + std::string(depth - 1, ']') + "}";
  };
  EXPECT_EQ(Clean("a.json", nested(kMaxJsonDepth)).size(), 1);
  for (const size_t depth : {kMaxJsonDepth + 1, size_t{100'000}}) {
    EXPECT_THAT(Read("a.json", nested(depth)).bad, ElementsAre(HasSubstr("limit of 256")));
  }
}

TEST_F(Json, FollowsDottedPaths) {
  const std::string json = R"({"a.b": "flat", "a": {"b": "x", "c": ["p", "q"], "d.e": {"f": 5}}})";
  const Documents documents =
      Clean("a.json", json, {.columns = {"a.d.e.f", {"a.b", "a.c"}, "a.c.1"}});
  ASSERT_EQ(documents.size(), 1);
  EXPECT_EQ(documents[0].id, "5");
  EXPECT_EQ(documents[0].text, "flat\np\nq");
  EXPECT_EQ(documents[0].title, "q");
  EXPECT_THAT(Read("a.json", json, {.columns = {.text = {"a.z"}}}).bad,
              ElementsAre(HasSubstr("no column \"a.z\"")));
  EXPECT_THAT(Read("a.json", json, {.columns = {.id = "a.z", .text = {"a.b"}}}).failure,
              HasSubstr("no column \"a.z\""));
}

TEST_F(Json, ReadsBackWhatExportWrites) {
  const Documents documents = {
      {"a", std::string("\0\x1b[2J\u0085\"\\\r\n", 11), "=1+1\x1b[31m", ""},
      {.id = " b ", .fields = {{"Title", "t"}, {" label", "l"}, {"", "e"}, {"body", "[1]", true}}}};
  std::string json;
  for (const Document& document : documents) {
    AppendJson(document, json);
    json += '\n';
  }
  EXPECT_EQ(Clean("a.jsonl", json), documents);
}

TEST_F(Json, GivesRecordsWithoutIdsStableOnes) {
  const Strings ids = Read("a.csv", "text,n\nx,1\nx,1\nx,2\n").ids();
  ASSERT_EQ(ids.size(), 3);
  EXPECT_NE(ids[0], ids[1]);
  EXPECT_NE(ids[0], ids[2]);
  const std::string json = R"([{"n":2,"text":"x"},{"text":"x","n":1},{"Text":"x","n":1}])";
  EXPECT_THAT(Read("b.json", json, {.set = {{"k", "v"}}}).ids(),
              ElementsAre(ids[2], ids[0], ids[1]));
  EXPECT_EQ(ids[0],
            "2056c1fe07366277c155bb770df475a2");  // ids are stored, so the hash may never change
}

TEST_F(Json, AppliesSetAndLimit) {
  const std::string json = R"([{"id":"a","text":"","label":"x","k":1},{"id":"b","text":"y"},?)";
  const Documents documents =
      Clean("a.json", json, {.set = {{"label", "z"}, {"k", "v"}}, .limit = 1});
  EXPECT_EQ(documents, (Documents{{"a", "", std::nullopt, "z", {{"k", "v"}}}}));
  EXPECT_THAT(Clean("a.json", json, {.limit = 0}), IsEmpty());
  EXPECT_THAT(Read("a.json", json, {.set = {{"id", "z"}}}).failure, HasSubstr("--set"));
}

}  // namespace
}  // namespace docsim
