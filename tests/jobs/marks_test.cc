#include <gtest/gtest.h>

#include "absl/strings/str_cat.h"
#include "docsim/marks.h"
#include "tests/support/scratch.h"
#include "tests/support/stemming.h"

namespace docsim::testing {
namespace {

// The text with each marked passage in brackets, after its weight. The first term weighs 1, the
// next 2.
std::string Marked(const SettingsRequest& settings, std::string_view text,
                   const std::vector<std::string>& terms) {
  std::vector<SharedTerm> shared;
  shared.reserve(terms.size());
  for (const std::string& term : terms)
    shared.push_back({term, static_cast<double>(shared.size() + 1)});
  std::string shown;
  for (const Passage& passage : Must(MarkTerms(Resolve(settings), text, shared))) {
    const std::string part(passage.text);
    shown += passage.weight > 0 ? absl::StrCat(passage.weight, "[", part, "]") : part;
  }
  return shown;
}

TEST(Marks, AWordIsMarkedInAnyCaseAndWithoutItsPunctuation) {
  EXPECT_EQ(Marked({}, "\"ICE,\" iced sea-ice\nÉTÉ", {"ice", "été"}),
            "\"1[ICE],\" iced sea-1[ice]\n2[ÉTÉ]");
  EXPECT_EQ(Marked({}, "police/ice the/he", {"ice"}), "police/1[ice] the/he");
  EXPECT_EQ(Marked({}, "", {"ice"}), "");
}

TEST(Marks, AStemOrAnotherSpellingMarksTheWholeWord) {
  EXPECT_EQ(Marked({.strip_accents = true}, "«José»", {"jose"}), "«1[José]»");
  SKIP_WITHOUT_STEMMER();
  EXPECT_EQ(Marked({.stem = "english"}, "Repairs, (skies)", {"repair", "sky"}),
            "1[Repairs], (2[skies])");
}

TEST(Marks, ARunOfWordsOrCharactersIsMarkedAsAWhole) {
  EXPECT_EQ(Marked({.ngrams = 2, .min_ngrams = 2}, "new bank of York, new", {"bank york"}),
            "new 1[bank of York], new");
  EXPECT_EQ(Marked({.chars = 3}, "Walmart", {" wa", "art"}), "1[Wa]lm2[art]");
  EXPECT_EQ(Marked({}, "싱가포르에서 北京大学在北京", {"가포", "北京"}),
            "싱1[가포]르에서 2[北京]大学在2[北京]");
}

}  // namespace
}  // namespace docsim::testing
