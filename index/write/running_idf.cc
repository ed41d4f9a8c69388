#include "index/write/running_idf.h"

#include <algorithm>

#include "docsim/status_macros.h"
#include "index/format/keys.h"
#include "index/scoring/idf.h"

namespace docsim {

RunningIdf::RunningIdf(const Snapshot* base)
    : base_(base),
      documents_(base != nullptr ? base->commit().documents() : 0),
      highest_(Idf(documents_, 0)),
      most_documents_(documents_) {
  for (size_t df = 0; df < logarithms_.size(); ++df) logarithms_[df] = std::log(1.0 + df);
}

absl::Status RunningIdf::Load(std::span<const TermId> terms) const {
  for (const TermId term : terms) {
    if (IsLoaded(term)) continue;
    Frequencies stored{};
    if (base_ != nullptr) {
      ASSIGN_OR_RETURN(stored, LoadFrequencies(base_->database(), FrequencyKey(PageOf(term))));
    }
    if (PageOf(term) >= pages_.size()) pages_.resize(PageOf(term) + 1);
    pages_[PageOf(term)] = std::make_unique<Frequencies>(stored);
  }
  return absl::OkStatus();
}

absl::Status RunningIdf::Change(SparseVector vector, int by) {
  RETURN_IF_ERROR(Load(vector.terms));
  if (base_ != nullptr) RETURN_IF_ERROR(base_->idf().Load(vector.terms));
  documents_ += by;
  most_documents_ = std::max(most_documents_, documents_);
  highest_ = Idf(documents_, 0);
  for (const TermId term : vector.terms) {
    (*pages_[PageOf(term)])[term % kTermsPerPage] += by;
    if (by < 0 || base_ == nullptr || term >= base_->commit().next_term()) continue;
    least_share_ = std::min(least_share_, Get(term) / base_->idf().Get(term));
  }
  return absl::OkStatus();
}

// Since a term's share was last taken, its df has not risen, and N has fallen at most from its
// peak. That lowers its IDF by ln((1 + peak) / (1 + N)), and its share by no more, as IDF is at
// least 1.
double RunningIdf::LeastShareOfBase() const {
  return std::max(least_share_ - (Idf(most_documents_, documents_) - 1),
                  1 / base_->idf().unknown());
}

}  // namespace docsim
