#include <gtest/gtest.h>

#include <random>
#include <set>

#include "docsim/maintenance.h"
#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

TEST(Vocabulary, OrdersTermsThatShareLongStartsOrEndInNul) {
  const Scratch scratch;
  std::mt19937 random(1);
  for (const char* id : {"first", "second"}) {
    std::set<std::string> expected;
    std::string text;
    for (int i = 0; i < 5000; ++i) {
      std::string term(1 + random() % 30, 'a');
      for (size_t more = random() % 12; more-- > 0;)
        term += std::string_view("\0\0ab", 4)[random() % 4];
      text.append(*expected.insert(term).first) += ' ';
    }
    Add(scratch.path(), {{"one", text, {}, id}}, {.replace = true}, {.preset = Preset::kTokens});
    std::vector<std::string> stored;
    for (const TermFrequency& term : Must(Latest(scratch.path()).Terms()))
      stored.push_back(term.term);
    EXPECT_TRUE(std::ranges::equal(stored, expected));
    Must(Check(scratch.path()));
  }
}

}  // namespace
}  // namespace docsim::testing
