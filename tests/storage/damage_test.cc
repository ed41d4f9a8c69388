#include <gmock/gmock.h>

#include "docsim/maintenance.h"
#include "storage/index_folder.h"
#include "storage/record_file.h"
#include "tests/support/history.h"

namespace docsim::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class Damage : public ::testing::Test {
 protected:
  Damage() {
    history_.Add(40);
    history_.Add(1);
    history_.Remove(2);
    documents_ = Contents(history_.searcher());
    hits_ = Must(history_.searcher().Search(query_));
    Reset();
  }

  void Reset() const { CopyTree(history_.path(), copy_); }

  // Whether `check` notices. Whatever answers all the same must be right.
  bool Noticed() const {
    if (const auto index = Index::Open(copy_); index.ok()) {
      if (const auto hits = Must(index->Latest()).Search(query_); hits.ok()) {
        EXPECT_EQ(Difference(*hits, hits_), "");
      }
    }
    const absl::Status status = Check(copy_);
    if (status.ok()) {
      EXPECT_TRUE(Contents(Latest(copy_)) == documents_);
    } else {
      EXPECT_TRUE(absl::IsDataLoss(status)) << status;
    }
    return !status.ok();
  }

  History history_{1, 1000};
  Scratch scratch_;
  fs::path copy_ = scratch_ / "copy";
  Query query_ = Query::Text("w1 w2 w3 w10");
  std::vector<Document> documents_;
  std::vector<Hit> hits_;
};

TEST_F(Damage, AFlippedByteNeverGivesAWrongAnswer) {
  size_t noticed = 0;
  for (const fs::path& file : Files(copy_)) {
    const std::string sound = ReadFile(file);

    for (size_t at = 0; at < sound.size(); at += 1 + sound.size() / 40) {
      SCOPED_TRACE(file.string() + " at " + std::to_string(at));
      std::string flipped = sound;
      flipped[at] ^= 0x10;
      WriteFile(file, flipped);
      noticed += Noticed();
    }
    WriteFile(file, sound);
  }
  EXPECT_GT(noticed, 200);
}

TEST_F(Damage, AMissingFileIsNoticedAndAWriterLeavesTheRestAlone) {
  for (const char* part : {".sst", "MANIFEST", "CURRENT", "DOCSIM"}) {
    for (const fs::path& file : Files(copy_, part)) {
      fs::remove(file);
      const std::vector<fs::path> rest = Files(copy_);
      EXPECT_TRUE(Noticed()) << file;
      EXPECT_TRUE(absl::IsDataLoss(Writer::Open(copy_, {.create = true}).status())) << file;
      EXPECT_EQ(Files(copy_), rest);
      Reset();
    }
  }
}

TEST_F(Damage, ATruncatedManifestIsNeverAnOlderState) {
  const fs::path manifest = Files(copy_, "MANIFEST").at(0);
  for (uintmax_t size = fs::file_size(manifest); size > 0; size -= std::min<uintmax_t>(size, 11)) {
    fs::resize_file(manifest, size - 1);
    EXPECT_TRUE(Noticed()) << size;
    EXPECT_TRUE(absl::IsDataLoss(Writer::Open(copy_).status()));
  }
}

TEST_F(Damage, ANewerFormatAsksForAnUpgrade) {
  const auto folder = Must(storage::Folder::Open(copy_));
  proto::Head head = Must(storage::ReadHead(*folder));
  head.set_format(proto::FORMAT_CURRENT + 1);
  Must(storage::WriteRecord(*folder, storage::kHeadName, head));
  EXPECT_THAT(Index::Open(copy_).status().ToString(), HasSubstr("Upgrade"));
  EXPECT_TRUE(absl::IsUnimplemented(Writer::Open(copy_, {.create = true}).status()));
}

TEST_F(Damage, ARestoreMendsIt) {
  Must(Backup(copy_, scratch_ / "backups"));
  for (const char* part : {".sst", "DOCSIM"}) {
    WriteFile(Files(copy_, part).at(0), "ruined");
    EXPECT_TRUE(absl::IsDataLoss(Backup(copy_, scratch_ / "backups").status()));
    EXPECT_TRUE(absl::IsAlreadyExists(Restore(scratch_ / "backups", copy_).status()));
    Must(Restore(scratch_ / "backups", copy_, {.replace = true}));
    EXPECT_FALSE(Noticed());
  }
}

TEST_F(Damage, AWriterReportsAStateTableThatItCannotMerge) {
  History history(2, 1000);
  history.Add(300);
  const fs::path state = Files(history.path(), ".sst").back();
  std::string bytes = ReadFile(state);
  bytes[bytes.size() / 2] ^= 1;
  WriteFile(state, bytes);
  EXPECT_THAT(
      [&] {
        for (int i = 0; i < 500; ++i) history.Commit({{std::to_string(i), ""}});
      },
      ::testing::ThrowsMessage<std::runtime_error>(HasSubstr("DATA_LOSS")));
  EXPECT_LT(Files(history.path()).size(), 20);
}

TEST_F(Damage, APlaceThatIsNoPlaceForAnIndexIsNotCalledDamage) {
  for (const fs::path& path : {fs::path(), copy_ / "staging"}) {
    EXPECT_TRUE(absl::IsFailedPrecondition(Writer::Open(path, {.create = true}).status())) << path;
    EXPECT_TRUE(absl::IsFailedPrecondition(Backup(history_.path(), path).status())) << path;
  }
}

TEST(ForeignFolder, IsRefusedUntouched) {
  const Scratch scratch;
  WriteFile(scratch / "000001.sst", "mine");
  EXPECT_TRUE(absl::IsFailedPrecondition(Writer::Open(scratch.path(), {.create = true}).status()));
  EXPECT_TRUE(absl::IsFailedPrecondition(Index::Open(scratch.path()).status()));
  EXPECT_TRUE(
      absl::IsFailedPrecondition(Writer::Open(scratch / "000001.sst", {.create = true}).status()));
  EXPECT_THAT(Files(scratch.path()), ::testing::SizeIs(1));
}

}  // namespace
}  // namespace docsim::testing
