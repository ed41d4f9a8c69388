#include <gmock/gmock.h>

#include "absl/strings/str_split.h"
#include "service/options.h"
#include "service/request_batch.h"
#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::vector<std::string> Replies(const absl::StatusOr<Searcher>& searcher,
                                 const std::vector<std::string>& requests,
                                 const SearchOptions& defaults = {}) {
  service::RequestBatch batch(defaults, /*threads=*/2);
  for (const std::string& request : requests) batch.Add(request);
  std::string out;
  Must(batch.Answer(searcher, out, [](const absl::Status&) { return absl::OkStatus(); }));
  EXPECT_EQ(batch.size(), 0);
  return absl::StrSplit(out, '\n', absl::SkipEmpty());
}

class Requests : public ::testing::Test {
 protected:
  Searcher Fruit() {
    Add(scratch_.path(), {{"a", "apple pear"}, {"b", "apple pear"}, {"c", "plum"}});
    return Latest(scratch_.path());
  }

 private:
  Scratch scratch_;
};

TEST_F(Requests, EachGetsItsReplyInOrder) {
  EXPECT_THAT(
      Replies(Fruit(), {"{", R"({"id": "a", "request_id": 7})", R"({"id": "x"})", "plum", "{}"}),
      ElementsAre(StartsWith(R"({"error":{"code":"invalid_argument")"),
                  R"({"request_id":7,"hits":[{"id":"b","score":1}]})",
                  StartsWith(R"({"error":{"code":"not_found")"),
                  R"({"hits":[{"id":"c","score":1}]})", HasSubstr("needs either")));
}

TEST_F(Requests, AnErrorNamesKeysAndNotFlags) {
  EXPECT_THAT(
      Replies(Fruit(), {R"({"id": "a", "max_distance": 1})"}),
      ElementsAre(HasSubstr(
          R"(\"max_distance\" needs \"measure\": \"euclidean\". For scores, use \"min_score\")")));
}

TEST_F(Requests, ANewMeasureDropsOnlyALimitOfTheDefaults) {
  EXPECT_THAT(Replies(Fruit(),
                      {R"({"id": "a", "measure": "euclidean"})",
                       R"({"id": "a", "min_score": 0.5, "measure": "euclidean"})"},
                      {.min_score = 0.5}),
              ElementsAre(HasSubstr("\"distance\":0"), HasSubstr("does not suit")));
}

TEST_F(Requests, WithoutAnIndexEachGetsThatError) {
  EXPECT_THAT(Replies(absl::DataLossError("gone"), {"plum", "{}"}),
              ElementsAre(HasSubstr("data_loss"), HasSubstr("invalid_argument")));
}

TEST(Options, EachTakesItsChoicesAndItsDefault) {
  using service::Option;
  for (const Option& option :
       service::Join(service::kQueryOptions, service::kSearchOptions, service::kDuplicateOptions,
                     service::kSettingOptions, service::kRecordOptions, service::kAddOptions)) {
    service::Options options;
    for (const std::string_view choice : option.Choices()) {
      EXPECT_EQ(option.set(Must(service::ParseValue(option, {{std::string(choice)}})), options),
                absl::OkStatus())
          << choice;
    }
    EXPECT_EQ(option.set({}, options), absl::OkStatus()) << option.name;
    EXPECT_EQ(options.search.measure, SearchOptions().measure);
    EXPECT_EQ(options.search.k, SearchOptions().k);
    EXPECT_EQ(Resolve(options.settings), Settings());
  }
}

}  // namespace
}  // namespace docsim::testing
