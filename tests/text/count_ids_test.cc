#include "index/text/count_ids.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace docsim {
namespace {

TEST(CountIds, EqualsCountingInAMapAtEverySize) {
  std::mt19937 random(1);
  for (size_t size = 0; size < 900; size += 1 + size / 16) {
    for (const uint32_t range : {1U, 50U, 5000U, kMaxTerms}) {
      std::vector<uint32_t> ids(size);
      std::map<TermId, uint32_t> expected;
      for (uint32_t& id : ids) ++expected[TermId{id = random() % range}];
      std::vector<uint32_t> scratch;
      Vectors out;
      CountIds(ids, scratch, out);
      std::vector<std::pair<const TermId, uint32_t>> actual;
      for (size_t i = 0; i < out[0].size(); ++i) actual.emplace_back(out.terms[i], out.counts[i]);
      ASSERT_TRUE(std::ranges::equal(actual, expected)) << size << " ids below " << range;
    }
  }
}

}  // namespace
}  // namespace docsim
