#include "index/snapshot/idf_table.h"

#include <algorithm>

#include "index/format/keys.h"
#include "index/scoring/idf.h"

namespace docsim {

IdfTable::IdfTable(const storage::Database& database)
    : database_(database),
      documents_(database.commit().documents()),
      unknown_(Idf(documents_, 0)),
      idf_(database.commit().next_term()) {
  for (size_t df = 0; df < rare_.size(); ++df) rare_[df] = Idf(documents_, df);
}

absl::Status IdfTable::LoadPage(uint32_t page) const {
  ASSIGN_OR_RETURN(const Frequencies frequencies, LoadFrequencies(database_, FrequencyKey(page)));
  const size_t first = size_t{page} * kTermsPerPage;
  for (size_t i = 0; i < std::min<size_t>(kTermsPerPage, idf_.size() - first); ++i) {
    const uint32_t df = frequencies[i];
    std::atomic_ref(idf_[first + i])
        .store(df < rare_.size() ? rare_[df] : Idf(documents_, df), std::memory_order_relaxed);
  }
  return absl::OkStatus();
}

}  // namespace docsim
