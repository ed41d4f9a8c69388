#ifndef DOCSIM_INDEX_SNAPSHOT_IDF_TABLE_H_
#define DOCSIM_INDEX_SNAPSHOT_IDF_TABLE_H_

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "absl/status/status.h"
#include "base/ids.h"
#include "base/zeroed_array.h"
#include "docsim/status_macros.h"
#include "index/format/term_dictionary.h"
#include "index/scoring/idf.h"
#include "storage/database.h"

namespace docsim {

// The IdfSource of one commit. Safe to share between threads.
class IdfTable {
 public:
  // `database` must outlive the table.
  explicit IdfTable(const storage::Database& database);

  auto Getter() const {
    // By value, since an atomic load makes the compiler read members again.
    return [idf = idf_.data(), size = idf_.size(), unknown = unknown_](TermId term) {
      if (term >= size) [[unlikely]]
        return unknown;
      return std::atomic_ref(idf[term]).load(std::memory_order_relaxed);
    };
  }
  double Get(TermId term) const { return Getter()(term); }

  absl::Status Load(std::span<const TermId> terms) const {
    for (const TermId term : terms) {
      if (Get(term) == 0) RETURN_IF_ERROR(LoadPage(PageOf(term)));
    }
    return absl::OkStatus();
  }

  // The IDF of a term that no document holds, and of no other.
  double unknown() const { return unknown_; }

  // Whether at most `documents` hold a term whose IDF is loaded.
  bool IsInAtMost(TermId term, uint32_t documents) const {
    return Get(term) >= of_frequency_(documents);
  }

 private:
  absl::Status LoadPage(uint32_t page) const;

  const storage::Database& database_;
  IdfByFrequency of_frequency_;
  double unknown_;
  ZeroedArray<double> idf_;  // 0 until read
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_IDF_TABLE_H_
