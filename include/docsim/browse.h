#ifndef DOCSIM_BROWSE_H_
#define DOCSIM_BROWSE_H_

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/condition.h"
#include "docsim/query.h"
#include "docsim/searcher.h"

namespace docsim {

// Ways to look through a commit without a query.

struct ListOptions {
  std::vector<Condition> where;
  std::span<const Condition> scope;  // as in SearchOptions
  // If not empty, only titles that hold it, in any letter case: equal ones first, then those that
  // start with it.
  std::string title;
  size_t offset = 0;
  size_t limit = 20;
  std::vector<std::string> fields;
};

struct DocumentList {
  uint64_t total = 0;
  std::vector<Hit> documents;  // without scores; otherwise in stored order
};

// With a `title`, it reads every title.
absl::StatusOr<DocumentList> ListDocuments(const Searcher& searcher, const ListOptions& options);

struct Census {
  uint64_t documents = 0;
  uint64_t empty = 0;                    // without terms
  std::map<std::string, uint64_t> keys;  // as Searcher::Keys
};

// Of the documents within `scope`.
absl::StatusOr<Census> TakeCensus(const Searcher& searcher, std::span<const Condition> scope);

// How many documents within `scope` have each label.
absl::StatusOr<std::map<std::string, uint64_t>> CountLabels(const Searcher& searcher,
                                                            std::span<const Condition> scope);

}  // namespace docsim

#endif  // DOCSIM_BROWSE_H_
