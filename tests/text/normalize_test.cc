#include "index/text/normalize.h"

#include <gtest/gtest.h>
#include <unicode/bytestream.h>

#include <random>
#include <vector>

#include "base/utf8.h"
#include "index/text/fold.h"
#include "index/text/splitter.h"
#include "tests/text/terms.h"

namespace docsim {
namespace {

std::string Repeat(std::string_view piece, size_t times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

TEST(Normalize, EqualsIcuOnLongRunsOfMarks) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::Normalizer2& normalizer = *icu::Normalizer2::getNFKCCasefoldInstance(error);
  // Marks, and what is deleted, becomes a mark or composes with the character before it.
  std::vector<UChar32> followers;
  for (UChar32 code = 0; code < 0x20000; ++code) {
    if (!normalizer.hasBoundaryBefore(code)) followers.push_back(code);
  }
  const std::vector<UChar32> starters = {'a', 'I', ' ', U'ǖ', U'ᾷ', U'ᄀ', U'가', U'ｶ', U'ෙ', U'ﷺ'};
  std::mt19937 random(1);
  const auto pick = [&](const std::vector<UChar32>& codes) {
    return codes[random() % codes.size()];
  };
  for (const UChar32 follower : followers) {
    const std::vector<UChar32> few = {follower, pick(followers), pick(followers), 0x301, 0x316};
    std::string text;
    for (int run = 0; run < 3; ++run) {
      for (size_t n = random() % 300; n > 0; --n) AppendCodePoint(pick(few), text);
      for (size_t n = random() % 3; n > 0; --n) AppendCodePoint(pick(starters), text);
    }
    std::string expected = "kept";
    icu::StringByteSink<std::string> sink(&expected);
    normalizer.normalizeUTF8(0, text, sink, nullptr, error);
    std::string actual = "kept";
    AppendNormalized(normalizer, text, actual);
    ASSERT_EQ(actual, expected) << "U+" << std::hex << follower;
  }
}

TEST(Normalize, OrdersAndComposesAHugeRunOfMarks) {
  constexpr size_t kPairs = 200'000;
  const std::string word = "á" + Repeat("\u0316", kPairs) + Repeat("\u0301", kPairs - 1);
  for (const char* pair : {"\u0316\u0301", "\u0341\u00ad\u0316\u034f"}) {
    const std::string text = "A" + Repeat(pair, kPairs) + " B";
    EXPECT_TRUE(FoldCase(text) == word + " b");
    EXPECT_TRUE(Copy(Splitter(WordRules::kStandard).Split(text)) == (Strings{word, "b"}));
  }
}

TEST(Normalize, OrdersMarksThatOtherCharactersBecome) {
  constexpr size_t kTimes = 100'000;
  EXPECT_TRUE(FoldCase(Repeat("\u0f73", kTimes)) ==
              Repeat("\u0f71", kTimes) + Repeat("\u0f72", kTimes));
  EXPECT_TRUE(FoldCase(Repeat("\u0301\uff9e", kTimes)) ==
              Repeat("\u3099", kTimes) + Repeat("\u0301", kTimes));
}

}  // namespace
}  // namespace docsim
