#ifndef DOCSIM_INDEX_WRITE_RUNNING_IDF_H_
#define DOCSIM_INDEX_WRITE_RUNNING_IDF_H_

#include <array>
#include <memory>
#include <vector>

#include "absl/status/status.h"
#include "index/search/commit_view.h"
#include "index/store/state.h"

namespace docsim {

// The IDF of each term as documents come and go within a transaction.
class RunningIdf {
 public:
  // `base` is null for a new index, and must otherwise outlive this.
  explicit RunningIdf(const CommitView* base);

  // These three update `error` if they fail to read.
  void Add(SparseVector vector, absl::Status& error) { Change(vector, 1, error); }
  void Remove(SparseVector vector, absl::Status& error) { Change(vector, -1, error); }
  double Get(TermId term, absl::Status& error) const {
    const uint32_t df = Frequency(term, error);
    return highest_ - (df < logarithms_.size() ? logarithms_[df] : std::log(1.0 + df));
  }

  uint64_t documents() const { return documents_; }

  // No term of the base has an IDF below this share of its IDF there, so no length is either.
  double LeastShareOfBase() const;

 private:
  void Change(SparseVector vector, int by, absl::Status& error);
  uint32_t& Frequency(TermId term, absl::Status& error) const {
    const uint32_t page = term / kTermsPerPage;
    return (page < pages_.size() && pages_[page] ? *pages_[page]
                                                 : Load(page, error))[term % kTermsPerPage];
  }
  Frequencies& Load(uint32_t page, absl::Status& error) const;

  const CommitView* base_;
  uint64_t documents_;
  double highest_;                       // the IDF at df = 0
  std::array<double, 1024> logarithms_;  // of 1 + df
  mutable std::vector<std::unique_ptr<Frequencies>> pages_;

  double least_share_ = 1;  // of any term when its df last rose
  uint64_t most_documents_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_RUNNING_IDF_H_
