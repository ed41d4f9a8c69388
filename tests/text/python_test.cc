#include <gtest/gtest.h>

#include <cstdio>
#include <sstream>

#include "index/text/analyzer.h"
#include "index/text/stop_words.h"

namespace docsim {
namespace {

std::string Joined(Analyzer& analyzer, std::string_view text) {
  std::string joined;
  analyzer.ForEachTerm(text, [&](std::string_view term) { joined.append(term) += ' '; });
  return joined;
}

TEST(Presets, EqualPythonOnEveryCodePoint) {
  const std::string command =
      "'" DOCSIM_TEST_PYTHON "' '" DOCSIM_TESTS_FOLDER "/text/python_terms.py'";
  FILE* python = popen(command.c_str(), "r");
  ASSERT_NE(python, nullptr);
  std::stringstream lines;
  char buffer[1 << 16];
  while (const size_t size = fread(buffer, 1, sizeof buffer, python)) lines.write(buffer, size);
  ASSERT_EQ(pclose(python), 0) << "this test needs scikit-learn";

  std::string stop_words;
  std::getline(lines, stop_words);
  EXPECT_EQ(EnglishStopWords({.preset = Preset::kSklearn}), stop_words + " ");

  Analyzer sklearn = Analyzer::Create(Resolve({.preset = Preset::kSklearn})).value();
  Analyzer bow = Analyzer::Create(Resolve({.preset = Preset::kBow})).value();
  Analyzer stripped =
      Analyzer::Create(Resolve({.preset = Preset::kSklearn, .strip_accents = true})).value();
  Analyzer pieces =
      Analyzer::Create(Resolve({.preset = Preset::kSklearn, .chars = 16, .strip_accents = true}))
          .value();
  int cases = 0;
  for (std::string text, terms; std::getline(lines, text); ++cases) {
    for (Analyzer* analyzer : {&sklearn, &bow, &stripped, &pieces}) {
      std::getline(lines, terms);
      ASSERT_EQ(Joined(*analyzer, text), terms);
    }
  }
  EXPECT_GT(cases, 4000);
}

}  // namespace
}  // namespace docsim
