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
  forms.append_range(lines);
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

TEST_F(Json, FindsRecordsInsideAnObject) {
  const Documents clean = {{"1", "a"}, {"2", "b"}};
  const std::string list = R"([{"id":1,"body":"a"},{"id":2,"body":"b"}])";
  for (const auto& [json, path] : std::vector<std::pair<std::string, std::string>>{
           {R"({"total":2,"posts":)" + list + "}", "posts"},
           {"{\n\"x\": {\"y\": 1}, \"data\": {\"tags\": [{\"n\": 1}],\n\"items\": " + list +
                ", \"z\": 1}\n, \"more\": null}\n",
            "data.items"},
           {R"({"posts":{"1":{"body":"a"},"2":{"body":"b"}}})", "posts"},
           {R"({"1":{"body":"a"},"2":{"body":"b"}})", "*"},
           {R"({"text":{"1":"a","2":"b"},"n":{"2":null,"1":null}})", "*"},
           {R"({"id":{"0":1,"1":2},"text":{"0":"a","1":"b"}})", "*"}}) {
    const Outcome outcome = Read("a.json", json);
    EXPECT_EQ(outcome.documents, clean) << json << outcome.failure;
    EXPECT_EQ(outcome.report.records, path);
    EXPECT_EQ(ReadRecords(json, 1, Format::kJson, {.records = path}), clean) << json;
  }
  const std::string page = R"({"posts":)" + list + "}\n";
  EXPECT_THAT(Read("a.jsonl", page + page, {.records = "posts"}).ids(),
              ElementsAre("1", "2", "1", "2"));
  EXPECT_THAT(Read("a.json", R"({"overview":{"text":"a"},"faq":{"text":"b"}})").ids(),
              ElementsAre("overview", "faq"));
  EXPECT_THAT(Read("a.json", page, {.records = "post"}).failure,
              HasSubstr(R"(the keys are "posts")"));
  EXPECT_THAT(Read("a.json", R"({"posts":)" + list, {.records = "posts"}).failure,
              HasSubstr("closing brace"));
}

TEST_F(Json, AsksWhatAnAmbiguousObjectMeans) {
  const std::string feed =
      R"({"description":"a","items":[{"description":"b"},{"description":"c"}]})";
  EXPECT_THAT(Read("a.json", feed).failure,
              AllOf(HasSubstr("--records items"), HasSubstr("--records .")));
  EXPECT_THAT(Read("a.json", feed, {.records = "items"}).texts(), ElementsAre("b", "c"));
  EXPECT_THAT(Read("a.json", feed, {.records = "."}).texts(), ElementsAre("a"));
  EXPECT_THAT(Read("a.jsonl", feed).texts(), ElementsAre("a"));

  const std::string columns = R"({"text":["a","b"],"label":["x","y"]})";
  EXPECT_THAT(Read("a.json", columns).failure,
              AllOf(HasSubstr("--records '*'"), HasSubstr("--records .")));
  EXPECT_THAT(Read("a.json", columns, {.records = "*"}).texts(), ElementsAre("a", "b"));
  EXPECT_THAT(Read("a.json", columns, {.records = "."}).texts(), ElementsAre("a\nb"));
  EXPECT_THAT(Read("a.json", R"({"a":[{"text":"x"}],"b":[{"text":"y"}]})").failure,
              HasSubstr("--records a or --records b"));
}

TEST_F(Json, NamesARecordThatLacksItsText) {
  EXPECT_THAT(
      Read("a.jsonl", "{\"text\":\"x\"}\n{\"id\":\"b\",\"title\":\"y\"}").bad,
      ElementsAre(AllOf(HasSubstr("a.jsonl:2: the record \"b\""), HasSubstr("--skip-bad"))));
}

TEST_F(Json, ReadsPythonsInfinity) {
  EXPECT_THAT(Clean("a.jsonl", R"({"text":"a","x":Infinity,"y":[-Infinity]})").at(0).fields,
              ElementsAre(Field{"x", "inf"}, Field{"y", R"(["-inf"])", true}));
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
