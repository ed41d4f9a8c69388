#include "index/write/running_idf.h"

#include <algorithm>
#include <cmath>

#include "index/store/weights.h"

namespace docsim {

RunningIdf::RunningIdf(const CommitView* base)
    : base_(base),
      documents_(base != nullptr ? base->commit().documents() : 0),
      highest_(Idf(documents_, 0)),
      most_documents_(documents_) {
  for (size_t df = 0; df < logarithms_.size(); ++df) logarithms_[df] = std::log(1.0 + df);
}

Frequencies& RunningIdf::Load(uint32_t page, absl::Status& error) const {
  if (page >= pages_.size()) pages_.resize(page + 1);
  absl::StatusOr<Frequencies> stored = Frequencies{};
  if (base_ != nullptr) stored = LoadFrequencies(base_->database(), storage::FrequencyKey(page));
  error.Update(stored.status());
  return *(pages_[page] = std::make_unique<Frequencies>(stored.value_or(Frequencies{})));
}

void RunningIdf::Change(SparseVector vector, int by, absl::Status& error) {
  documents_ += by;
  most_documents_ = std::max(most_documents_, documents_);
  highest_ = Idf(documents_, 0);
  for (const TermId term : vector.terms) {
    Frequency(term, error) += by;
    if (by < 0 || base_ == nullptr || term >= base_->commit().next_term()) continue;
    least_share_ = std::min(least_share_, Get(term, error) / base_->idf().Get(term, error));
  }
}

// Since a term's share was last taken, its df has not risen, and N has fallen at most from its
// peak. That lowers its IDF by ln((1 + peak) / (1 + N)), and its share by no more, as IDF is at
// least 1.
double RunningIdf::LeastShareOfBase() const {
  return std::max(least_share_ - (Idf(most_documents_, documents_) - 1),
                  1 / base_->idf().unknown());
}

}  // namespace docsim
