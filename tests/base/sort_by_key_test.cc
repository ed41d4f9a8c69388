#include <gtest/gtest.h>

#include <functional>
#include <random>
#include <vector>

#include "base/sort_by_key.h"

namespace docsim {
namespace {

TEST(SortByKey, EqualsTheStandardSort) {
  std::mt19937_64 random(1);
  for (const uint64_t bits :
       {~uint64_t{0}, uint64_t{0}, uint64_t{5}, uint64_t{0xf000'0100'0000'03ff}}) {
    for (const size_t size : {0, 1, 64, 65, 1000, 30'000}) {
      std::vector<uint64_t> keys(size);
      for (uint64_t& key : keys) key = (random() & bits) >> random() % 3;
      std::vector<uint64_t> expected = keys;
      std::ranges::sort(expected);
      SortByKey(std::span(keys), std::identity());
      EXPECT_TRUE(keys == expected) << size << " keys of " << bits;
    }
  }
}

}  // namespace
}  // namespace docsim
