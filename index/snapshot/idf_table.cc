#include "index/snapshot/idf_table.h"

#include <algorithm>

#include "index/format/keys.h"
#include "index/scoring/idf.h"

namespace docsim {

IdfTable::IdfTable(const storage::Database& database)
    : database_(database),
      of_frequency_(database.commit().documents()),
      unknown_(of_frequency_(0)),
      idf_(database.commit().next_term()) {}

absl::Status IdfTable::LoadPage(uint32_t page) const {
  ASSIGN_OR_RETURN(const Frequencies frequencies, LoadFrequencies(database_, FrequencyKey(page)));
  const size_t first = size_t{page} * kTermsPerPage;
  for (size_t i = 0; i < std::min<size_t>(kTermsPerPage, idf_.size() - first); ++i) {
    std::atomic_ref(idf_[first + i])
        .store(of_frequency_(frequencies[i]), std::memory_order_relaxed);
  }
  return absl::OkStatus();
}

}  // namespace docsim
