#ifndef DOCSIM_TESTS_INPUT_FIXTURE_H_
#define DOCSIM_TESTS_INPUT_FIXTURE_H_

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "docsim/input.h"
#include "docsim/json.h"
#include "service/option.h"

namespace docsim {

using Documents = std::vector<Document>;
using Strings = std::vector<std::string>;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

inline void PrintTo(const Document& document, std::ostream* out) {
  std::string json;
  AppendJson(document, json);
  *out << json.substr(0, 300);
}

inline std::string WithCode(const absl::Status& error) {
  return Message(absl::StatusCodeToString(error.code()), ": ", error).Spell(service::AsFlag);
}

// All that a reader gave, going on after bad records.
struct Outcome {
  Documents documents;
  Strings bad;          // records that were refused
  std::string failure;  // what ended the reading, with its code
  InputReport report;

  Strings Each(std::string Document::* member) const {
    Strings values;
    for (const Document& document : documents) values.push_back(document.*member);
    return values;
  }
  Strings ids() const { return Each(&Document::id); }
  Strings texts() const { return Each(&Document::text); }
};

// Runs each test in an empty folder.
class InputTest : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
    std::filesystem::current_path(folder_);
  }

  void TearDown() override {
    std::filesystem::current_path(::testing::TempDir());
    std::filesystem::remove_all(folder_);
  }

  static void Write(const std::filesystem::path& path, std::string_view bytes) {
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
  }

  static Outcome ReadPath(const std::filesystem::path& path, const InputOptions& options = {}) {
    absl::StatusOr<DocumentReader> reader = DocumentReader::Open({path}, options);
    if (!reader.ok()) return {.failure = WithCode(reader.status())};
    Outcome outcome;
    for (;;) {
      absl::StatusOr<std::optional<Document>> next = reader->Next();
      if (next.ok() && !next->has_value()) break;
      if (next.ok()) {
        outcome.documents.push_back(**next);
      } else if (absl::IsInvalidArgument(next.status())) {
        outcome.bad.push_back(Message(next.status()).Spell(service::AsFlag));
      } else {
        outcome.failure = WithCode(next.status());
      }
    }
    outcome.report = reader->report();
    return outcome;
  }

  static Outcome Read(const std::string& name, std::string_view bytes,
                      const InputOptions& options = {}) {
    Write(name, bytes);
    return ReadPath(name, options);
  }

  // The documents of a file that must be sound.
  static Documents Clean(const std::string& name, std::string_view bytes,
                         const InputOptions& options = {}) {
    const Outcome outcome = Read(name, bytes, options);
    EXPECT_THAT(outcome.bad, IsEmpty()) << bytes.substr(0, 300);
    EXPECT_EQ(outcome.failure, "") << bytes.substr(0, 300);
    return outcome.documents;
  }

 private:
  std::string folder_ = ::testing::TempDir() + "docsim-input-XXXXXX";
};

}  // namespace docsim

#endif  // DOCSIM_TESTS_INPUT_FIXTURE_H_
