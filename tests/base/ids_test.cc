#include "base/ids.h"

#include <gtest/gtest.h>

#include <type_traits>

namespace docsim::testing {
namespace {

static_assert(!std::is_convertible_v<TermId, DocNumber> &&
              !std::is_convertible_v<DocNumber, TermId>);
static_assert(!std::is_convertible_v<uint32_t, TermId> &&
              !std::is_convertible_v<uint16_t, DocNumber>);

TEST(Ids, ARangeReachesTheEndOfAFullSegment) {
  uint32_t expected = 0;
  for (const DocNumber number : DocNumbers(kMaxSegmentSize)) ASSERT_EQ(number, expected++);
  EXPECT_EQ(expected, kMaxSegmentSize);
}

#ifdef __SANITIZE_ADDRESS__
TEST(Ids, SanitizedBuildsAssert) { EXPECT_DEATH(ToDocNumber(kMaxSegmentSize), "kMaxSegmentSize"); }
#endif

}  // namespace
}  // namespace docsim::testing
