#ifndef DOCSIM_INDEX_WRITE_VOCABULARY_H_
#define DOCSIM_INDEX_WRITE_VOCABULARY_H_

#include <deque>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/settings.h"
#include "index/base/hash_table.h"
#include "index/base/object_pool.h"
#include "index/store/term_counter.h"
#include "index/store/types.h"
#include "storage/database.h"
#include "storage/table_writer.h"

namespace docsim {

// The vocabulary during one transaction. If `threaded`, several threads may call Count.
class Vocabulary {
 public:
  // `base` is null for a new index.
  Vocabulary(const storage::Database* base, Settings settings, bool threaded, size_t counter_bytes);

  // Appends the vector of each text to `out`, giving ids to new terms.
  absl::Status Count(std::span<const std::string_view> texts, Vectors& out);

  TermId next_term() const;

  // Settles which terms to store: new ones for which `in_use` holds. The `ended` ones, by rising
  // id, are dropped, and their ids retire with them.
  absl::Status Settle(absl::FunctionRef<bool(TermId)> in_use, std::span<const TermId> ended);

  const storage::Changes& spelling_pages() const { return spelling_pages_; }
  void WriteTerms(storage::TableWriter& table) const;

 private:
  // With its hash at hand, the table grows without reading every term again.
  struct HashedTerm {
    std::string_view term;
    uint64_t hash;

    bool operator==(const HashedTerm& other) const { return term == other.term; }
    template <typename H>
    friend H AbslHashValue(H state, const HashedTerm& key) {
      return H::combine(std::move(state), key.hash);
    }
  };

  struct TermChange {
    uint64_t prefix;  // the first bytes, which order most terms without a look at the rest
    std::string_view term;
    std::optional<TermId> id;
  };

  absl::StatusOr<TermCounter::Resolved> Resolve(std::string_view term);
  void Change(std::string_view term, std::optional<TermId> id);

  const storage::Database* base_;
  bool threaded_;
  size_t counter_bytes_;  // for the words that each thread remembers
  Settings settings_;
  TermId first_new_;
  ObjectPool<TermCounter> counters_;

  mutable std::mutex mutex_;
  std::deque<std::string> new_terms_;
  std::deque<std::string> old_terms_;
  HashMap<HashedTerm, TermId> ids_;

  storage::Changes spelling_pages_;
  std::vector<TermChange> changes_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_VOCABULARY_H_
