#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/utf8.h"
#include "docsim/suggest.h"
#include "index/text/analyzer.h"
#include "index/text/fold.h"
#include "tests/support/stemming.h"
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
  EXPECT_EQ(Terms("o’clock o'clock"), Strings(2, "o'clock"));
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
            (Strings{"fire", "bill", "not", "system", "interest"}));
}

TEST(Standard, KeepsNegations) {
  EXPECT_EQ(Terms("is not, isn't, won’t, cannot, shouldn't've"), Strings(5, "not"));
  EXPECT_EQ(Terms("no never nor without"), (Strings{"no", "never", "nor", "without"}));
}

TEST(Standard, DropsWhatHangsOnAnApostrophe) {
  EXPECT_EQ(Terms("l'école d’école qu'école jusqu'école école"), Strings(5, "école"));
  EXPECT_EQ(Terms("dell'arte un'arte"), Strings(2, "arte"));
  EXPECT_EQ(Terms("Kenya's Kenya’ll Kenya'd Kenyas' d'Kenya's"),
            (Strings{"kenya", "kenya", "kenya", "kenyas", "kenya"}));
  EXPECT_EQ(Terms("İstanbul'da İstanbul'un İstanbul'dakiler"), Strings(3, "istanbul"));
  EXPECT_EQ(Terms("O'Brien ma'am aujourd'hui п'ять"),
            (Strings{"o'brien", "ma'am", "aujourd'hui", "п'ять"}));
  EXPECT_EQ(Terms("it's we're let's"), Strings{"let"});
  EXPECT_EQ(Terms("PS5's 747’s Inc.'s C++'s 2023'te AB'nin Kenya‘s Kenya´s bell'uomo σ'αγαπώ"),
            (Strings{"ps5", "747", "inc", "c++", "2023", "ab", "kenya", "kenya", "uomo", "αγαπω"}));
  EXPECT_EQ(Terms("Shi'ite Hawaiʻi O'Dea 5'tall"),
            (Strings{"shi'ite", "hawai'i", "o'dea", "5", "tall"}));
}

TEST(Standard, SplitsAtAMissingSpaceAndDropsEmphasis) {
  EXPECT_EQ(Terms("ended.Rain _quiet_ __bold__ e.g. U.S.Army é.Été"),
            (Strings{"ended", "rain", "quiet", "bold", "e.g", "u.s", "army", "é", "été"}));
  EXPECT_EQ(Terms("said.The J.R.R.Tolkien U.S.'s конец.Начало one.Two.Three"),
            (Strings{"said", "j.r.r", "tolkien", "u.s", "конец", "начало", "one", "two", "three"}));
  const Strings whole = {"example.org", "cs.ox.ac.at", "node.js", "3.14", "v1.2.3", "u.s.a"};
  EXPECT_EQ(Terms(absl::StrJoin(whole, ". ")), whole);
}

TEST(Standard, KeepsTheSignsOfLanguages) {
  EXPECT_EQ(Terms("C++, C#. C (g++) C++17 x++y page#top 1++"),
            (Strings{"c++", "c#", "c", "g++", "c++", "17", "x", "y", "page", "top", "1"}));
}

TEST(Standard, IgnoresOnlyMarksThatWritersLeaveOut) {
  for (const auto& [marked, plain] :
       std::vector<std::pair<const char*, const char*>>{{"كَتَبَ", "كتب"},
                                                        {"أحمد", "احمد"},
                                                        {"كتـــاب", "کتاب"},
                                                        {"שָׁלוֹם", "שלום"},
                                                        {"Ελλάδα", "ΕΛΛΑΔΑ"},
                                                        {"ὁδός", "ΟΔΟΣ"},
                                                        {"ёлка", "елка"},
                                                        {"за\u0301мок", "замок"},
                                                        {"ज़रा", "जरा"},
                                                        {"țară", "ţară"},
                                                        {"٣٫١", "3.1"},
                                                        {"kadın", "KADIN"},
                                                        {"مدرسة", "مدرسه"},
                                                        {"hoà", "hòa"},
                                                        {"ארה״ב", "ארה\"ב"},
                                                        {"അവൻ", "അവന്\u200d"}}) {
    EXPECT_EQ(Terms(marked), Terms(plain)) << marked;
    EXPECT_EQ(Terms(marked).size(), 1);
  }
  for (const auto& [one, other] :
       {std::pair{"má", "ma"}, {"мой", "мои"}, {"año", "ano"}, {"कल", "काल"}, {"が", "か"}}) {
    EXPECT_NE(Terms(one), Terms(other)) << one;
  }
}

TEST(Accents, GoOnlyFromAlphabetsThatAddThem) {
  EXPECT_EQ(Terms("José Łódź Søren हिन्दी 한", {.strip_accents = true}),
            (Strings{"jose", "lodz", "soren", "हिन्दी", "한"}));
}

TEST(Names, HasWordsAndTheGramsOfPiecesWithoutPunctuation) {
  EXPECT_EQ(Terms("The É-b", {.preset = Preset::kNames}),
            (Strings{"the", "e", "b", " th", "the", "he ", " eb", "eb "}));
}

TEST(OwnTokens, AreOnlySplit) {
  EXPECT_EQ(Terms("The 학교/NNG\u00a0a.b\n_", {.preset = Preset::kTokens}),
            (Strings{"The", "학교/NNG", "a.b", "_"}));
}

TEST(Chars, AreRunsWithinWords) {
  EXPECT_EQ(Terms("the cafés, x", {.chars = 5, .min_chars = 4}),
            (Strings{" caf", "café", "afés", "fés ", " café", "cafés", "afés ", " x "}));
  EXPECT_FALSE(Tokens(Resolve({.ngrams = 2, .chars = 3}), "").ok());
  EXPECT_FALSE(Tokens(Resolve({.chars = 2, .min_chars = 3}), "").ok());
}

TEST(Chars, CoverAllOfAVeryLongWord) {
  const Strings terms = Terms(std::string(20000, 'a') + "z", {.chars = 2});
  EXPECT_EQ(std::ranges::count(terms, "aa"), 19999);
  EXPECT_EQ(terms.size(), 20002);
}

TEST(Ngrams, CanBeShinglesAloneAcrossBatches) {
  EXPECT_EQ(Terms("b c", {.ngrams = 3, .min_ngrams = 3}), Strings{});
  std::string text = "0 1";
  Strings expected;
  for (int i = 2; i < 10000; ++i) {
    absl::StrAppend(&text, " ", i);
    expected.push_back(absl::StrCat(i - 2, " ", i - 1, " ", i));
  }
  EXPECT_EQ(Terms(text, {.ngrams = 3, .min_ngrams = 3}), expected);
}

// No text is cut at a form feed, so the first cut can only come after these.
std::string AfterLongSpace(std::string_view text) {
  return "x" + std::string(70000, '\f') + std::string(text);
}

TEST(LongTexts, HaveTheTermsOfShortOnes) {
  for (const Preset preset :
       {Preset::kStandard, Preset::kSklearn, Preset::kBow, Preset::kTokens, Preset::kNames}) {
    const std::vector<SettingsRequest> requests = {
        {.preset = preset}, {.preset = preset, .ngrams = 3}, {.preset = preset, .chars = 3}};
    for (const SettingsRequest& request : requests) {
      for (const char* gap : {" ", "\t", "\n", "\r", "\r\n", "。"}) {
        for (const char* sides : {"ΟΔΟΣ|Α", "中文|中文", "1,|0", "c++|\u0301e"}) {
          const std::string text = absl::StrReplaceAll(sides, {{"|", gap}});
          const std::string cut = AfterLongSpace(text);
          const std::string whole = "x\f" + text;
          EXPECT_EQ(Terms(cut, request), Terms(whole, request)) << text;
          EXPECT_EQ(Terms(cut + cut, request), Terms(whole + whole, request)) << text;
        }
      }
    }
  }
}

TEST(LongTexts, ComeInSeveralBatches) {
  Analyzer analyzer = Analyzer::Create(Resolve({})).value();
  const auto batches = [&](std::string_view gap) {
    int count = 0;
    analyzer.ForEachBatchOfTokens(AfterLongSpace("中" + std::string(gap) + "文"),
                                  [&](const Words&) { ++count; });
    return count;
  };
  for (const char* gap : {" ", "\t", "\n", "\r", "。"}) EXPECT_EQ(batches(gap), 2) << gap;
  EXPECT_EQ(batches("\f"), 1);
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
  SKIP_WITHOUT_STEMMER();
  EXPECT_EQ(Terms("having running dogs", {.stem = "english"}), (Strings{"run", "dog"}));
  EXPECT_EQ(Terms("книгами", {.stem = "russian"}), Strings{"книг"});
  EXPECT_EQ(Terms("المدرسة", {.stem = "arabic"}), Terms("مدرسة", {.stem = "arabic"}));
  EXPECT_EQ(Terms("kızları", {.stem = "turkish"}), Terms("KIZ", {.stem = "turkish"}));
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
