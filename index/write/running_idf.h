#ifndef DOCSIM_INDEX_WRITE_RUNNING_IDF_H_
#define DOCSIM_INDEX_WRITE_RUNNING_IDF_H_

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "base/ids.h"
#include "index/format/term_dictionary.h"
#include "index/snapshot/snapshot.h"
#include "index/text/term_vector.h"

namespace docsim {

// An IdfSource that follows as documents come and go within a transaction.
class RunningIdf {
 public:
  // `base` is null for a new index, and must otherwise outlive this.
  explicit RunningIdf(const Snapshot* base);

  absl::Status Add(SparseVector vector) { return Change(vector, 1); }
  absl::Status Remove(SparseVector vector) { return Change(vector, -1); }

  absl::Status Load(std::span<const TermId> terms) const;
  double Get(TermId term) const {
    if (!IsLoaded(term)) return 0;
    const uint32_t df = (*pages_[PageOf(term)])[term % kTermsPerPage];
    return highest_ - (df < logarithms_.size() ? logarithms_[df] : std::log(1.0 + df));
  }
  auto Getter() const {
    return [this](TermId term) { return Get(term); };
  }

  uint64_t documents() const { return documents_; }

  // No term of the base has an IDF below this share of its IDF there, so no norm is either.
  double LeastShareOfBase() const;

 private:
  absl::Status Change(SparseVector vector, int by);
  bool IsLoaded(TermId term) const { return PageOf(term) < pages_.size() && pages_[PageOf(term)]; }

  const Snapshot* base_;
  uint64_t documents_;
  double highest_;                       // the IDF at df = 0
  std::array<double, 1024> logarithms_;  // of 1 + df
  mutable std::vector<std::unique_ptr<Frequencies>> pages_;

  double least_share_ = 1;  // of any term when its df last rose
  uint64_t most_documents_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_RUNNING_IDF_H_
