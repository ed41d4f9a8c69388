#include "docsim/message.h"

#include <gmock/gmock.h>

namespace docsim::testing {
namespace {

std::string Loudly(const OptionName& option) {
  return "<" + option.name + "|" + option.value + ">";
}

TEST(Message, AnErrorCarriesItsOptionsThroughWrapping) {
  const absl::Status inner =
      BadArgument(OptionName{"min_score"}, " or ", OptionName{"measure", "a b"});
  const absl::Status outer =
      MakeError(absl::StatusCode::kNotFound, "line ", 7, ": ", inner, OptionName{"k"});
  EXPECT_TRUE(absl::IsNotFound(outer));
  EXPECT_EQ(outer.message(), "line 7: `min_score` or `measure=a b``k`");
  EXPECT_EQ(Message(outer).Spell(Loudly), "line 7: <min_score|> or <measure|a b><k|>");
  EXPECT_THAT(Message(outer).options(), ::testing::SizeIs(3));
}

TEST(Message, TextThatLooksLikeAnOptionStaysText) {
  const absl::Status error = BadArgument("the id `k` --k\n0 k \n needs ", OptionName{"k"});
  EXPECT_EQ(Message(error).Spell(Loudly), "the id `k` --k\n0 k \n needs <k|>");
  EXPECT_EQ(Message(absl::InternalError("`k`")).Spell(Loudly), "`k`");
}

}  // namespace
}  // namespace docsim::testing
