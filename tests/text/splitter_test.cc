#include "index/text/splitter.h"

#include <gtest/gtest.h>
#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <random>

#include "tests/text/terms.h"

namespace docsim {
namespace {

std::string RandomText(const Strings& pieces, size_t count, std::mt19937& random) {
  std::string text;
  while (count-- > 0) text += pieces[random() % pieces.size()];
  return text;
}

TEST(Splitter, ScanEqualsTheGeneralRules) {
  const Strings plain = {"a", "Z", "word", "7", " ", " ",  "\n", "x.", "'",
                         ",", ";", "q_",   ".", "+", "++", "#",  "'s"};
  const Strings hard = {"é",      "Σ",      "İ",  "한", "中",     "’",
                        "\u0301", "\u00a0", "กิน", "Ａ", "\u200b", "_"};
  std::mt19937 random(1);
  for (const WordRules rules :
       {WordRules::kUnicode, WordRules::kStandard, WordRules::kSklearn, WordRules::kBow}) {
    Splitter splitter(rules, /*strip_accents=*/true);
    for (int round = 0; round < 3000; ++round) {
      std::string text;
      for (size_t part = random() % 4; part-- > 0;) {
        text += RandomText(plain, random() % 120, random) + RandomText(hard, random() % 4, random);
        text += std::string(random() % 2, static_cast<char>(random() % 128));
      }
      const Strings scanned = Copy(splitter.Split(text));
      ASSERT_EQ(scanned, Copy(splitter.SplitWithoutScan(text)))
          << static_cast<int>(rules) << ": " << text;
    }
  }
}

TEST(Splitter, HoldsAWordForEveryOtherByte) {
  Splitter splitter(WordRules::kStandard);
  std::string text;
  for (size_t words = 1; words < 300; ++words) {
    text += "x ";
    ASSERT_EQ(Copy(splitter.Split(text)), Strings(words, "x"));
  }
}

Strings IcuWords(const std::string& text) {
  UErrorCode error = U_ZERO_ERROR;
  const icu::LocalUBreakIteratorPointer breaks(ubrk_open(UBRK_WORD, "", nullptr, 0, &error));
  const icu::LocalUTextPointer view(utext_openUTF8(nullptr, text.c_str(), -1, &error));
  ubrk_setUText(breaks.getAlias(), view.getAlias(), &error);
  Strings words;
  for (int from = 0, to = 0; (to = ubrk_next(breaks.getAlias())) != UBRK_DONE; from = to) {
    const std::string word = text.substr(from, to - from);
    if (word.find_first_of("az19") != std::string::npos || word.contains("я") ||
        word.contains("ह") || word.contains("٣")) {
      words.push_back(word);
    }
  }
  return words;
}

TEST(Splitter, UnicodeRulesEqualIcuWordBoundaries) {
  const Strings pieces = {"a", "z", "1", "9", "я", "ह", "٣", "\u093f", " ",
                          ".", ",", ";", "'", "_", "-", "·", "\"",     "/"};
  std::mt19937 random(2);
  Splitter splitter(WordRules::kUnicode);
  for (int round = 0; round < 500; ++round) {
    const std::string text = RandomText(pieces, 100, random);
    ASSERT_EQ(Copy(splitter.Split(text)), IcuWords(text)) << text;
  }
}

}  // namespace
}  // namespace docsim
