#include <gmock/gmock.h>

#include "docsim/writer.h"
#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Removing : public ::testing::Test {
 protected:
  void SetUp() override {
    Add(scratch_.path(), {{.id = "a", .label = "old"}, {.id = "b", .label = "new"}});
  }

  // The preview must say what the removal then does.
  absl::StatusOr<Removed> Run(const Removal& removal) {
    const absl::StatusOr<Removed> preview = PreviewRemoval(Latest(scratch_.path()), removal);
    Writer writer = Must(Writer::Open(scratch_.path()));
    absl::StatusOr<Removed> removed = RemoveAll(writer, removal);
    EXPECT_EQ(preview.status(), removed.status());
    if (!removed.ok()) return removed;
    EXPECT_EQ(preview->ids, removed->ids);
    EXPECT_EQ(Must(writer.Commit()).removed, removed->ids.size());
    return removed;
  }

  Scratch scratch_;
};

TEST_F(Removing, ByIdTakesEachOnce) {
  EXPECT_THAT(WithFlags(Run({.ids = {"a", "x"}}).status()), HasSubstr("--missing-ok"));
  EXPECT_THAT(Must(Run({.ids = {"a", "x", "a"}, .missing_ok = true})).ids, ElementsAre("a"));
}

TEST_F(Removing, ByConditionNeedsAKnownKey) {
  const std::vector unknown = {Must(ParseCondition("not lable=old"))};
  EXPECT_TRUE(absl::IsNotFound(Run({.where = unknown}).status()));
  const Removed excused = Must(Run({.where = unknown, .missing_ok = true}));
  EXPECT_THAT(excused.ids, IsEmpty());
  EXPECT_THAT(excused.warnings, ElementsAre(HasSubstr("lable")));
  EXPECT_THAT(Must(Run({.where = {Must(ParseCondition("label=old"))}})).ids, ElementsAre("a"));
}

TEST_F(Removing, NothingNamedRemovesNothing) {
  EXPECT_THAT(Must(Run({})).ids, IsEmpty());
  EXPECT_TRUE(absl::IsInvalidArgument(Run({{"a"}, {Must(ParseCondition("label=new"))}}).status()));
}

}  // namespace
}  // namespace docsim::testing
