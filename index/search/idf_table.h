#ifndef DOCSIM_INDEX_SEARCH_IDF_TABLE_H_
#define DOCSIM_INDEX_SEARCH_IDF_TABLE_H_

#include <array>
#include <atomic>

#include "absl/status/status.h"
#include "index/base/zeroed_array.h"
#include "index/store/types.h"
#include "storage/database.h"

namespace docsim {

// The current IDF of every term of one commit, read a page at a time. Safe to share between
// threads.
class IdfTable {
 public:
  // Null for an empty collection.
  explicit IdfTable(const storage::Database* database);

  // A failure to read updates `error`.
  double Get(TermId term, absl::Status& error) const {
    if (term >= idf_.size()) return unknown_;
    const double idf = std::atomic_ref(idf_[term]).load(std::memory_order_relaxed);
    return idf != 0 ? idf : Load(term, error);
  }

  // The IDF of a term that no document holds, and of no other.
  double unknown() const { return unknown_; }

 private:
  double Load(TermId term, absl::Status& error) const;

  const storage::Database* database_;
  uint64_t documents_;
  double unknown_;
  std::array<double, 64> rare_;  // by df; most terms are rare
  ZeroedArray<double> idf_;      // 0 until read
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_IDF_TABLE_H_
