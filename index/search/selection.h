#ifndef DOCSIM_INDEX_SEARCH_SELECTION_H_
#define DOCSIM_INDEX_SEARCH_SELECTION_H_

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "index/store/types.h"

namespace docsim {

class CommitView;

// A document of one commit. The order is the stored order.
struct DocRef {
  uint32_t segment = 0;  // its place in the commit
  DocNumber number = 0;

  auto operator<=>(const DocRef&) const = default;
};

struct Filter {
  std::span<const Condition> where;
  bool labelled = false;
};

// Some of a commit's documents, by segment.
struct Selection {
  std::vector<DocSet> members;
  std::vector<DocSet> eligible;  // the members that have terms; covers the kernel's whole chunks

  std::vector<DocRef> Members() const;
};

// The selections that one commit's queries asked for. Safe to share between threads.
class Selections {
 public:
  // NotFound for a key that no document has.
  absl::StatusOr<std::shared_ptr<const Selection>> Get(const CommitView& view, Filter filter);

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Selection>> known_;
};

// NotFound, with suggestions, unless some document of the commit has this key.
absl::Status RequireKey(const CommitView& view, const std::string& key);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_SELECTION_H_
