#ifndef DOCSIM_TESTS_SUPPORT_HISTORY_H_
#define DOCSIM_TESTS_SUPPORT_HISTORY_H_

#include <map>
#include <random>
#include <string>
#include <vector>

#include "docsim/index.h"
#include "tests/support/model.h"
#include "tests/support/scratch.h"

namespace docsim::testing {

// An index of seeded random documents, and what it should hold. They have a skewed vocabulary,
// repeated words, twins, near twins, empty texts, labels and a number "n".
class History {
 public:
  History(uint32_t seed, uint32_t segment_size, const SettingsRequest& settings = {});

  std::string Text();
  Document NewDocument();
  std::string AnyId();
  size_t Below(size_t limit) { return random_() % limit; }

  // From now on, most new documents also have a title, and fields "plot" and "kinds".
  void Describe() { describes_ = true; }

  // From now on, most also have a "day" in January 2026 and a list of "topics".
  void FileAway() { files_away_ = true; }

  // One commit: `added` replace documents of the same id.
  void Commit(const std::vector<Document>& added, const std::vector<std::string>& removed = {});
  void Add(size_t count);
  void Replace(size_t count);
  void Remove(size_t count);
  void Reindex(const SettingsRequest& change);

  // Through one Index that stays open.
  Searcher searcher();
  Model model() const { return {documents_, settings_}; }
  const std::map<std::string, Document>& documents() const { return documents_; }
  std::filesystem::path path() const { return scratch_ / "index"; }

 private:
  Scratch scratch_;
  std::mt19937 random_;
  uint32_t segment_size_;
  SettingsRequest first_settings_;  // until there is an index
  Settings settings_;
  bool describes_ = false;
  bool files_away_ = false;
  std::map<std::string, Document> documents_;
  std::vector<std::string> texts_;
  std::optional<Index> index_;
};

}  // namespace docsim::testing

#endif  // DOCSIM_TESTS_SUPPORT_HISTORY_H_
