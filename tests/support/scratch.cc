#include "tests/support/scratch.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>

namespace docsim::testing {

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "docsim-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code error;
  fs::remove_all(path_, error);
}

CommitSummary Add(const fs::path& index, const std::vector<Document>& documents,
                  const AddOptions& options, const SettingsRequest& settings) {
  Writer writer = Must(Writer::Open(index, {.create = true, .settings = settings}));
  for (const Document& document : documents) Must(writer.Add(document, options));
  return Must(writer.Commit());
}

CommitSummary Remove(const fs::path& index, const std::vector<std::string>& ids) {
  Writer writer = Must(Writer::Open(index));
  for (const std::string& id : ids) Must(writer.Remove(id));
  return Must(writer.Commit());
}

Searcher Latest(const fs::path& index) { return Must(Must(Index::Open(index)).Latest()); }

std::vector<Document> Contents(const Searcher& searcher) {
  std::vector<Document> documents;
  Must(searcher.ForEachDocument([&](const Document& document) {
    documents.push_back(document);
    return absl::OkStatus();
  }));
  std::sort(documents.begin(), documents.end(), [](auto& a, auto& b) { return a.id < b.id; });
  return documents;
}

std::vector<std::string> Ids(const std::vector<Hit>& hits) {
  std::vector<std::string> ids;
  ids.reserve(hits.size());
  for (const Hit& hit : hits) ids.push_back(hit.id);
  return ids;
}

std::vector<fs::path> Files(const fs::path& folder, const std::string& part) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().filename().string().contains(part)) {
      files.push_back(entry.path());
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::string ReadFile(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void WriteFile(const fs::path& path, const std::string& bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

void CopyTree(const fs::path& from, const fs::path& to) {
  fs::remove_all(to);
  fs::copy(from, to, fs::copy_options::recursive);
}

}  // namespace docsim::testing
