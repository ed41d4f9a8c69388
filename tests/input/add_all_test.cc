#include "tests/input/fixture.h"

namespace docsim {
namespace {

class Adding : public InputTest {
 protected:
  static absl::StatusOr<CommitSummary> Add(const std::string& path,
                                           const AddAllOptions& options = {}) {
    Writer writer = Writer::Open("d/index", {.create = true}).value();
    DocumentReader reader = DocumentReader::Open({path}).value();
    const absl::Status status = AddAll(reader, writer, options);
    return status.ok() ? writer.Commit() : status;
  }
};

TEST_F(Adding, AFolderAgainAddsNothingAndPassesOverTheIndex) {
  Write("d/a.csv", "text\ntwin\ntwin\n\"\"\n");
  const CommitSummary first = Add("d").value();
  EXPECT_EQ(first.added, 3);
  EXPECT_EQ(first.empty, 1);
  const CommitSummary second = Add("d").value();
  EXPECT_EQ(second.unchanged, 3);
  EXPECT_EQ(second.documents, 3);
  EXPECT_THAT(ReadPath("d").report.warnings, IsEmpty());
}

TEST_F(Adding, StopsAtABadRecordOrListsIt) {
  Write("d/a.csv", "id,text\na,one\na,two\nb,too,many\nc,three\n");
  EXPECT_THAT(Add("d/a.csv").status().ToString(), HasSubstr("ALREADY_EXISTS: d/a.csv:3: "));
  Strings bad;
  const auto list = [&](const absl::Status& error) { bad.emplace_back(error.message()); };
  EXPECT_EQ(Add("d/a.csv", {.on_bad = list}).value().added, 2);
  EXPECT_THAT(bad, ElementsAre(HasSubstr("a.csv:3"), HasSubstr("a.csv:4")));
}

TEST_F(Adding, AStreamGivesTheIdsThatAFileDoesHoweverFarApartTwinsAre) {
  std::string csv = "text\n";
  for (int i = 0; i < 150'000; ++i) csv += std::to_string(i % 7 == 0 ? i % 70'000 : i) + "\n";
  Write("d/a.csv", csv);
  DocumentReader file = DocumentReader::Open({"d/a.csv"}).value();
  DocumentReader stream = DocumentReader::Open({"d/a.csv"}, {.stream_folder = "d"}).value();
  while (const std::optional<Document> document = file.Next().value()) {
    ASSERT_EQ(stream.Next().value()->id, document->id);
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator("d"), {}), 1);
}

TEST_F(Adding, CanBeCancelled) {
  std::string csv = "text\n";
  for (int i = 0; i < 1000; ++i) csv += "x\n";
  Write("d/a.csv", csv);
  const auto cancel = [](uint64_t, const InputReport&) { return false; };
  EXPECT_TRUE(absl::IsCancelled(Add("d/a.csv", {.progress = cancel}).status()));
}

}  // namespace
}  // namespace docsim
