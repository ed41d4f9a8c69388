#include "index/fields/printed_value.h"

#include <gtest/gtest.h>

#include <random>

#include "index/input/json_parser.h"

namespace docsim {
namespace {

TEST(PrintedValue, IsReadAsPythonNumPyAndJsonWriteIt) {
  for (const char* cell : {"['a', 'b c']", R"(["a","b c"])", "('a', 'b c',)", "{'a', 'b c'}",
                           "['a'\n 'b c']", "[u'a', u'b c']"}) {
    EXPECT_EQ(PrintedAsJson(cell), R"(["a","b c"])") << cell;
  }
  EXPECT_EQ(PrintedAsJson(R"([{'id': 16, 'name': "It's, ok"}, None])"),
            R"([{"id":"16","name":"It's, ok"},null])");
  EXPECT_EQ(PrintedAsJson(R"(['\'\xe9\u00e9\U0001f600\ud83d\ude00'])"), R"(["'éé😀😀"])");
}

TEST(PrintedValue, IsNoOtherText) {
  for (const char* cell :
       {"", "a", "(draft)", "['a'] b", "['a", "[,]", "{[1]: 2}", R"(['\ud83d'])", R"(['\x4'])"}) {
    EXPECT_EQ(PrintedAsJson(cell), std::nullopt) << cell;
  }
  EXPECT_EQ(PrintedAsJson(std::string(100000, '[')), std::nullopt);
}

TEST(PrintedValue, IsAlwaysValidJson) {
  const std::array pieces = {"[", "]", "{",    "}",  "'a'", "'", ",",
                             ":", "1", "None", "\\", "\\u", "é", " "};
  std::mt19937 random(1);
  JsonParser parser;
  int read = 0;
  for (int round = 0; round < 100000; ++round) {
    std::string cell = "{";
    for (size_t count = random() % 7; count-- > 0;) cell += pieces[random() % pieces.size()];
    const std::optional<std::string> json = PrintedAsJson(cell += "}");
    read += json.has_value();
    ASSERT_TRUE(!json || parser.ParseCopy(*json).ok()) << cell;
  }
  EXPECT_GT(read, 1000);
}

}  // namespace
}  // namespace docsim
