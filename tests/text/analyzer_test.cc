#include "index/text/analyzer.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/utf8.h"
#include "docsim/suggest.h"
#include "index/text/fold.h"
#include "tests/text/terms.h"

namespace docsim {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

Strings Terms(std::string_view text, const SettingsRequest& request = {}) {
  return Tokens(Resolve(request), text).value();
}

StopWords Custom(Strings words) { return {StopWords::Kind::kCustom, std::move(words)}; }

TEST(Standard, ComposesHangul) {
  EXPECT_EQ(Terms("\u1112\u1161\u11ab\u1100\u1173\u11af"), Terms("한글"));
  EXPECT_EQ(Terms("한글"), (Strings{"한", "한글", "글"}));
}

TEST(Standard, SeesPastKoreanParticles) {
  for (const char* text : {"손흥민이 골을 넣었다", "손흥민은 골이 없었다"}) {
    EXPECT_THAT(Terms(text), IsSupersetOf({"손흥", "흥민", "골"}));
  }
}

TEST(Standard, TakesOneSyllableAsAWord) {
  EXPECT_EQ(Terms("비"), Strings{"비"});
  EXPECT_THAT(Terms("비가 온다"), Contains("비"));
}

TEST(Standard, SplitsScriptsWithoutSpaces) {
  EXPECT_EQ(Terms("北京A股，涨"), (Strings{"北", "北京", "京", "股", "涨"}));
  EXPECT_THAT(Terms("東京でｺｰﾋｰを飲む"), IsSupersetOf({"東京", "コー", "ヒー", "飲む"}));
  EXPECT_EQ(Terms("ฉันชอบกินข้าว"), (Strings{"ฉัน", "ชอบ", "กิน", "ข้าว"}));
}

TEST(Standard, FoldsCaseAndForm) {
  EXPECT_EQ(Terms("İstanbul ISTANBUL istanbul I\u0307stanbul"), Strings(4, "istanbul"));
  EXPECT_EQ(Terms("ＡＢＣ１２３ abc123"), Strings(2, "abc123"));
  EXPECT_EQ(Terms("don’t don't", {.stop_words = StopWords{}}), Strings(2, "don't"));
  EXPECT_EQ(Terms("Straße STRASSE stra\u00adsse"), Strings(3, "strasse"));
  EXPECT_EQ(FoldCase("L’İle ＯＫ"), "l'ile ok");
}

TEST(Standard, KeepsMarksInTheirWord) { EXPECT_EQ(Terms("हिन्दी"), Strings{"हिन्दी"}); }

TEST(Standard, FindsUnicodeWordBoundaries) {
  EXPECT_EQ(Terms("'Rock' U.S. 3.14, 1,000 x_1 __ e-mail b:c v.2 Java™ one\u200btwo"),
            (Strings{"rock", "u.s", "3.14", "1,000", "x_1", "e", "mail", "b", "c", "v", "2", "java",
                     "one", "two"}));
}

TEST(Standard, StopsOnlyFunctionWords) {
  EXPECT_EQ(Terms("The fire and a bill: it isn’t the system of interest"),
            (Strings{"fire", "bill", "system", "interest"}));
}

TEST(Bow, CountsAnEmptiedTokenAsATerm) {
  EXPECT_EQ(Terms("Dae-Ho -- wins!", {.preset = Preset::kBow}), (Strings{"daeho", "", "wins"}));
}

TEST(StopWords, AreNormalisedLikeTheText) {
  EXPECT_EQ(Terms("the café l'eau", {.stop_words = Custom({"CAFE\u0301", "L’eau"})}),
            Strings{"the"});
  EXPECT_EQ(Terms("我们的", {.stop_words = Custom({"我们", "的"})}), (Strings{"我", "们", "们的"}));
}

TEST(Stemming, FollowsStopWords) {
  EXPECT_EQ(Terms("having running dogs", {.stem = "english"}), (Strings{"run", "dog"}));
  EXPECT_EQ(Terms("книгами", {.stem = "russian"}), Strings{"книг"});
  EXPECT_THAT(Tokens(Resolve({.stem = "elvish"}), "").status().ToString(), HasSubstr("english"));
}

TEST(Ngrams, AreFormedAfterStopWords) {
  EXPECT_EQ(Terms("b of c d e", {.ngrams = 3}),
            (Strings{"b", "c", "b c", "d", "c d", "b c d", "e", "d e", "c d e"}));
  EXPECT_EQ(Terms("x 한글", {.ngrams = 2}), (Strings{"x", "한", "x 한", "한글", "글", "한 글"}));
  EXPECT_EQ(Terms("- - x", {.preset = Preset::kBow, .ngrams = 2}),
            (Strings{"", "", " ", "x", " x"}));
  EXPECT_FALSE(Tokens(Resolve({.ngrams = 0}), "").ok());
  EXPECT_FALSE(Tokens(Resolve({.ngrams = kMaxNgrams + 1}), "").ok());
}

TEST(LongTerms, AreShortenedAndStayDistinct) {
  const std::string longest(kMaxTermBytes, 'x');
  EXPECT_EQ(Terms(longest), Strings{longest});
  const std::string stem = std::string(31, 'x') + "é" + longest;
  const Strings terms = Terms(stem + "a " + stem + "b " + stem + "A");
  ASSERT_EQ(terms.size(), 3);
  EXPECT_NE(terms[0], terms[1]);
  EXPECT_EQ(terms[0], terms[2]);
  EXPECT_LE(terms[0].size(), kMaxTermBytes);
  EXPECT_TRUE(IsUtf8(terms[0]));
}

TEST(Tokens, RefusesOtherEncodings) { EXPECT_FALSE(Tokens({}, "caf\xe9").ok()); }

TEST(DidYouMean, NamesTheClosest) {
  const Strings known = {"query", "stats", "terms", "The Dark Knight", "Dark City", "기생충"};
  EXPECT_EQ(DidYouMean("qeury", known), " Did you mean \"query\"?");
  EXPECT_EQ(DidYouMean("the dark night", known), " Did you mean \"The Dark Knight\"?");
  EXPECT_EQ(DidYouMean("dark", known), " Did you mean \"Dark City\" or \"The Dark Knight\"?");
  EXPECT_EQ(DidYouMean("기생춤", known), " Did you mean \"기생충\"?");
  EXPECT_EQ(DidYouMean("backup", known), "");
}

}  // namespace
}  // namespace docsim
