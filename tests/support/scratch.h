#ifndef DOCSIM_TESTS_SUPPORT_SCRATCH_H_
#define DOCSIM_TESTS_SUPPORT_SCRATCH_H_

#include <filesystem>
#include <ostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/index.h"
#include "docsim/writer.h"
#include "service/option.h"

namespace docsim::testing {

// These throw, which fails the test with the status's message.
inline void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

template <typename T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

// An error or a message, as the command would show it.
template <typename Words>
std::string WithFlags(const Words& words) {
  return Message(words).Spell(service::AsFlag);
}

// A folder that lasts as long as this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// One commit, which makes the index if need be.
CommitSummary Add(const std::filesystem::path& index, const std::vector<Document>& documents,
                  const AddOptions& options = {}, const SettingsRequest& settings = {});
CommitSummary Remove(const std::filesystem::path& index, const std::vector<std::string>& ids);

Searcher Latest(const std::filesystem::path& index);

// Ordered by id.
std::vector<Document> Contents(const Searcher& searcher);

std::vector<std::string> Ids(const std::vector<Hit>& hits);

// The files under `folder` whose names hold `part`, sorted.
std::vector<std::filesystem::path> Files(const std::filesystem::path& folder,
                                         const std::string& part = "");
std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, const std::string& bytes);
void CopyTree(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace docsim::testing

#endif  // DOCSIM_TESTS_SUPPORT_SCRATCH_H_
