#include <gmock/gmock.h>

#include "docsim/maintenance.h"
#include "index/format/column.h"
#include "index/format/keys.h"
#include "index/format/locations.h"
#include "index/format/string_page.h"
#include "storage/write_session.h"
#include "tests/support/scratch.h"

// These faults have sound checksums, as a bug in a writer would leave them.

namespace docsim::testing {
namespace {

using ::testing::HasSubstr;

class Forgery : public ::testing::Test {
 protected:
  using Forge = std::function<void(storage::TableWriter&, proto::Commit&, storage::WriteSession&)>;

  std::string CheckAfter(const Forge& forge) {
    Add(scratch_.path(), {{"a", "apple banana"}, {"b", "apple cherry"}});
    Must(Check(scratch_.path()));
    {
      const auto session = Must(storage::WriteSession::Open(scratch_.path(), false, {}));
      proto::Commit commit = session->base()->commit();
      commit.set_generation(commit.generation() + 1);
      storage::TableWriter table = Must(session->NewStateTable());
      forge(table, commit, *session);
      Must(session->Publish(std::move(table), commit));
    }
    const absl::Status status = Check(scratch_.path());
    EXPECT_TRUE(absl::IsDataLoss(status)) << status;
    EXPECT_THAT(status.ToString(), HasSubstr("restore"));
    return status.ToString();
  }

  std::string CheckWithPage(SegmentPart part, const storage::ProtoMessage& page) {
    return CheckAfter([&](auto&, proto::Commit& commit, storage::WriteSession& session) {
      storage::TableWriter table = Must(session.NewSegmentTable());
      Must(table.Put(SegmentKey(IdOf(commit.segments(0)), part), page));
      Must(session.Stage(std::move(table)));
    });
  }

  Scratch scratch_;
};

TEST_F(Forgery, AFrequency) {
  EXPECT_THAT(CheckAfter([](auto& table, auto&, auto&) {
                proto::FrequencyPage page;
                page.mutable_frequencies()->Resize(3, 1);
                Must(table.Put(FrequencyKey(0), page));
              }),
              HasSubstr("\"apple\" is in 2 documents"));
}

TEST_F(Forgery, ANorm) {
  EXPECT_THAT(CheckAfter([](auto& table, auto& commit, auto&) {
                Must(table.Put(NormKey(IdOf(commit.segments(0)), NormKind::kTfidf, 0),
                               EncodeColumn<float>(std::array{2.9F, 9.0F})));
              }),
              HasSubstr("norm of the document \"b\""));
}

TEST_F(Forgery, AnId) {
  EXPECT_THAT(CheckAfter([](auto& table, auto& commit, auto&) {
                Must(table.Delete(IdKey(HashId(commit, "b"))));
              }),
              HasSubstr("id entry of the document \"b\""));
}

TEST_F(Forgery, ACount) {
  EXPECT_THAT(CheckAfter([](auto&, auto& commit, auto&) { commit.set_empty(1); }),
              HasSubstr("(1 empty)"));
}

TEST_F(Forgery, AText) {
  Strings texts;
  texts.Append("apple banana");
  texts.Append("apple apple cherry");
  EXPECT_THAT(CheckWithPage(SegmentPart::kTexts, texts.Encode(Strings::Packing::kPlain)),
              HasSubstr("vector of the document \"b\""));
}

TEST_F(Forgery, AList) {
  EXPECT_THAT(CheckWithPage(SegmentPart::kLists, proto::ListPage()), HasSubstr("lists differ"));
}

}  // namespace
}  // namespace docsim::testing
