#include "index/search/idf_table.h"

#include "index/store/state.h"
#include "index/store/weights.h"

namespace docsim {

IdfTable::IdfTable(const storage::Database* database)
    : database_(database),
      documents_(database != nullptr ? database->commit().documents() : 0),
      unknown_(Idf(documents_, 0)),
      idf_(database != nullptr ? database->commit().next_term() : 0) {
  for (size_t df = 0; df < rare_.size(); ++df) rare_[df] = Idf(documents_, df);
}

double IdfTable::Load(TermId term, absl::Status& error) const {
  const uint32_t page = term / kTermsPerPage;
  const auto frequencies = LoadFrequencies(*database_, storage::FrequencyKey(page));
  if (!frequencies.ok()) {
    error.Update(frequencies.status());
    return unknown_;
  }
  const size_t first = size_t{page} * kTermsPerPage;
  for (size_t i = 0; i < std::min<size_t>(kTermsPerPage, idf_.size() - first); ++i) {
    const uint32_t df = (*frequencies)[i];
    std::atomic_ref(idf_[first + i])
        .store(df < rare_.size() ? rare_[df] : Idf(documents_, df), std::memory_order_relaxed);
  }
  return std::atomic_ref(idf_[term]).load(std::memory_order_relaxed);
}

}  // namespace docsim
