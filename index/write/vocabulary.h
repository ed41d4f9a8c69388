#ifndef DOCSIM_INDEX_WRITE_VOCABULARY_H_
#define DOCSIM_INDEX_WRITE_VOCABULARY_H_

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "base/ids.h"
#include "base/object_pool.h"
#include "docsim/settings.h"
#include "index/text/term_counter.h"
#include "index/text/term_vector.h"
#include "storage/changes.h"
#include "storage/database.h"
#include "storage/table_writer.h"

namespace docsim {

// The vocabulary during one transaction. Several threads may call Count.
class Vocabulary {
 public:
  // `base` is null for a new index.
  Vocabulary(const storage::Database* base, Settings settings, size_t counter_bytes);

  // Appends the vector of each text to `out`, giving ids to new terms.
  absl::Status Count(std::span<const std::string_view> texts, Vectors& out);

  uint32_t next_term() const;  // above every id

  // Decides which terms to store: new ones for which `in_use` holds. The `retired` ones, by rising
  // id, are dropped for good.
  absl::Status Finish(absl::FunctionRef<bool(TermId)> in_use, std::span<const TermId> retired);

  const storage::Changes& spelling_pages() const { return spelling_pages_; }
  absl::Status WriteTerms(storage::TableWriter& table) const;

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
  size_t counter_bytes_;  // for the words that each thread remembers
  Settings settings_;
  uint32_t first_new_;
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
