#ifndef DOCSIM_INDEX_WRITE_VOCABULARY_H_
#define DOCSIM_INDEX_WRITE_VOCABULARY_H_

#include <cstdint>
#include <deque>
#include <mutex>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

#include "base/ids.h"
#include "base/object_pool.h"
#include "docsim/document.h"
#include "docsim/settings.h"
#include "index/fields/document_counter.h"
#include "index/text/term_counter.h"
#include "index/text/term_vector.h"
#include "index/write/term_table.h"
#include "storage/changes.h"
#include "storage/database.h"
#include "storage/table_writer.h"

namespace docsim {

// The vocabulary during one transaction. Several threads may call Count.
class Vocabulary {
 public:
  // `base` is null for a new index.
  Vocabulary(const storage::Database* base, Settings settings, size_t counter_bytes);

  // Appends the vector of each document to `out`, giving ids to new terms.
  absl::Status Count(std::span<const Document> documents, Vectors& out);

  uint32_t next_term() const;  // above every id

  // Decides which terms to store: new ones for which `in_use` holds. The `retired` ones, by rising
  // id, are dropped for good.
  absl::Status Finish(absl::FunctionRef<bool(TermId)> in_use, std::span<const TermId> retired);

  const storage::Changes& spelling_pages() const { return spelling_pages_; }
  absl::Status WriteTerms(storage::TableWriter& table) const;

 private:
  struct TermChange {
    uint64_t order = 0;      // some of its bytes, while it is sorted
    TermTable::Entry entry;  // with the id kDropped, if it is to go
  };

  static void Sort(std::span<TermChange> changes, size_t known_bytes);

  absl::StatusOr<TermCounter::Resolved> Resolve(std::string_view term);

  const storage::Database* base_;
  size_t counter_bytes_;  // for the words that each thread remembers
  Settings settings_;
  uint32_t first_new_;
  ObjectPool<DocumentCounter> counters_;

  mutable std::mutex mutex_;
  TermTable terms_;  // all that were met; the new ones by rising id
  uint32_t next_term_;

  storage::Changes spelling_pages_;
  std::vector<TermChange> changes_;
  std::deque<std::string> dropped_terms_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_VOCABULARY_H_
