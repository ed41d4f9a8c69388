#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "docsim/maintenance.h"
#include "index/format/keys.h"
#include "storage/table_scan.h"
#include "tests/support/history.h"

namespace docsim::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

// A page holds 32 KiB of texts, and every text here has more than this many bytes.
constexpr size_t kTextBytes = 600;
constexpr size_t kPageDocuments = (32 << 10) / kTextBytes;

class Salvaging : public ::testing::Test {
 protected:
  struct Outcome {
    SalvageReport report;
    std::string notes;
    size_t missing = 0;
    size_t removed = 0;  // printed, though they had been
  };

  Salvaging() {
    for (const size_t count : {900, 200}) {
      std::vector<Document> documents(count);
      for (Document& document : documents) document = NewDocument();
      history_.Commit(documents);
    }
    for (int i = 0; i < 3; ++i) {
      Document edit = NewDocument();
      edit.id = history_.AnyId();
      history_.Commit({edit});
      Remove();
    }
    Reset();
  }

  Document NewDocument() {
    Document document = history_.NewDocument();
    while (document.text.size() < kTextBytes) document.text += history_.Text().substr(0, 200);
    return document;
  }

  void Remove() {
    const std::string id = history_.AnyId();
    removed_[id] = history_.documents().at(id);
    history_.Commit({}, {id});
  }

  void Reset() const { CopyTree(history_.path(), copy_); }

  // No document may come twice, in an old version or changed.
  Outcome Run() const {
    Outcome outcome;
    std::map<std::string, Document> left = history_.documents();
    outcome.report = Must(Salvage(copy_, [&](const Document& document) {
      const auto stored = left.extract(document.id);
      const bool was_removed =
          removed_.contains(document.id) && removed_.at(document.id) == document;
      EXPECT_TRUE(stored ? stored.mapped() == document : was_removed) << document.id;
      outcome.removed += was_removed;
      return absl::OkStatus();
    }));
    outcome.missing = left.size();
    for (const Message& note : outcome.report.notes) outcome.notes += note.Spell() + "\n";
    for (const std::string& id : outcome.report.lost_ids) EXPECT_TRUE(left.contains(id));
    EXPECT_TRUE(!outcome.report.is_whole || outcome.missing + outcome.removed == 0);
    EXPECT_TRUE(outcome.removed == 0 || outcome.notes.contains("removed"));
    return outcome;
  }

  // Visits each table with its entries' keys and places.
  void ForEachEntry(
      const std::function<void(const fs::path&, std::string_view, uint64_t)>& visit) const {
    const auto folder = Must(storage::Folder::Open(copy_));
    for (const std::string& name : Must(storage::ListTables(*folder, "db"))) {
      std::vector<std::pair<std::string, uint64_t>> entries;
      Must(storage::ScanTable(Must(folder->OpenToRead(name)), [&](auto key, auto, auto extent) {
        entries.emplace_back(key, extent.offset);
        return true;
      }));
      for (const auto& [key, offset] : entries) visit(copy_ / name, key, offset);
    }
  }

  static void Flip(const fs::path& file, size_t at) {
    std::string bytes = ReadFile(file);
    bytes[at] ^= 0x10;
    WriteFile(file, bytes);
  }

  fs::path LargestTable() const {
    return std::ranges::max(Files(copy_, ".sst"), {},
                            [](auto& file) { return fs::file_size(file); });
  }

  History history_{3, 1000};
  std::map<std::string, Document> removed_;
  Scratch scratch_;
  fs::path copy_ = scratch_ / "copy";
};

TEST_F(Salvaging, ASoundIndexGivesWhatExportDoesInItsOrder) {
  std::array<std::vector<Document>, 2> lists;
  const auto into = [&](size_t list) {
    return [&lists, list](const Document& document) {
      lists[list].push_back(document);
      return absl::OkStatus();
    };
  };
  const SalvageReport report = Must(Salvage(copy_, into(0)));
  Must(Latest(copy_).ForEachDocument(into(1)));
  EXPECT_TRUE(lists[0] == lists[1]);
  EXPECT_TRUE(report.is_whole);
  EXPECT_THAT(report.notes, ::testing::IsEmpty());
}

TEST_F(Salvaging, AFlippedByteCostsAtMostAPageNineTimesInTen) {
  std::vector<std::pair<fs::path, size_t>> files;
  size_t total = 0;
  for (const fs::path& file : Files(copy_))
    total += files.emplace_back(file, fs::file_size(file)).second;
  size_t small_losses = 0;
  size_t losses = 0;
  for (size_t i = 0; i < 200; ++i) {
    size_t at = history_.Below(total);
    auto file = files.begin();
    for (; at >= file->second; ++file) at -= file->second;
    SCOPED_TRACE(absl::StrCat(file->first.string(), " at ", at));
    Flip(file->first, at);
    const Outcome outcome = Run();
    Flip(file->first, at);
    small_losses += outcome.missing <= kPageDocuments && outcome.removed == 0;
    losses += outcome.missing > 0;
  }
  EXPECT_GE(small_losses, 180);
  EXPECT_GT(losses, 50);
}

TEST_F(Salvaging, TheFirstPageCostsItsOwnDocumentsWhichAreNamed) {
  Flip(LargestTable(), 100);
  const Outcome outcome = Run();
  EXPECT_THAT(outcome.missing, ::testing::AllOf(::testing::Gt(0), ::testing::Le(kPageDocuments)));
  EXPECT_EQ(outcome.report.lost_ids.size(), outcome.missing);
  EXPECT_THAT(outcome.notes, HasSubstr(absl::StrCat(outcome.missing, " documents could not")));
}

TEST_F(Salvaging, NeedsNoHeadNoManifestAndNoEndOfATable) {
  const std::vector<const char*> losses[] = {
      {"DOCSIM"}, {"MANIFEST"}, {"CURRENT"}, {"DOCSIM", "MANIFEST", "CURRENT", "docsim.lock"}, {}};
  for (const std::vector<const char*>& names : losses) {
    for (const char* name : names) fs::remove(Files(copy_, name).at(0));
    if (names.empty()) fs::resize_file(LargestTable(), fs::file_size(LargestTable()) * 9 / 10);
    const std::vector<fs::path> before = Files(copy_);
    const Outcome outcome = Run();
    EXPECT_TRUE(outcome.report.is_whole) << outcome.notes;
    EXPECT_THAT(outcome.notes, HasSubstr("the index is damaged"));
    EXPECT_EQ(Files(copy_), before);
    Reset();
  }
}

TEST_F(Salvaging, AnyOneTableMayBeMissing) {
  for (const fs::path& table : Files(copy_, ".sst")) {
    for (const bool without_head : {false, true}) {
      SCOPED_TRACE(table);
      fs::remove(table);
      if (without_head) fs::remove(copy_ / "DOCSIM");
      Run();
      Reset();
    }
  }
}

TEST_F(Salvaging, WithoutAnyStateItGivesTheNewestVersionsAndSaysWhatItCannotTell) {
  ForEachEntry([](const fs::path& table, std::string_view key, uint64_t) {
    if (key == storage::kCommitKey) fs::remove(table);
  });
  const Outcome outcome = Run();
  EXPECT_EQ(outcome.missing, 0);
  EXPECT_GT(outcome.removed, 0);
  EXPECT_THAT(outcome.notes, HasSubstr("the last commit cannot be read"));
}

TEST_F(Salvaging, TheIdsShowWhatWasRemovedWhereTheBitsAreLost) {
  // A removal with many terms keeps its bits out of the commit's block.
  Document wordy{"wordy"};
  for (int i = 0; i < 500; ++i) absl::StrAppend(&wordy.text, " own", i);
  std::vector<std::string> ids(150);
  for (std::string& id : ids) id = history_.AnyId();
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  history_.Commit({wordy}, ids);
  Reset();
  std::pair<fs::path, uint64_t> newest;
  ForEachEntry([&](const fs::path& table, std::string_view key, uint64_t offset) {
    if (ParseRemovedKey(key)) newest = {table, offset};
  });
  Flip(newest.first, newest.second);
  ASSERT_FALSE(Check(copy_).ok());
  const Outcome outcome = Run();
  EXPECT_EQ(outcome.missing + outcome.removed, 0) << outcome.notes;
}

TEST(SalvagedSettings, AreNamedForTheNewIndex) {
  const Scratch scratch;
  Add(scratch.path(), {{"a", "apple"}}, {}, {.preset = Preset::kSklearn, .ngrams = 2});
  fs::remove(scratch / "DOCSIM");
  const auto report =
      Must(Salvage(scratch.path(), [](const Document&) { return absl::OkStatus(); }));
  EXPECT_THAT(WithFlags(report.notes.back()),
              HasSubstr("--preset sklearn --stop-words none --ngrams 2"));
}

}  // namespace
}  // namespace docsim::testing
