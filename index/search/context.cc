#include "index/search/context.h"

#include <algorithm>

#include "base/parallel.h"
#include "docsim/status_macros.h"
#include "index/scan/kernel.h"
#include "index/scoring/weighted_vector.h"
#include "index/search/analysis_check.h"
#include "proto/index.pb.h"

namespace docsim {

absl::StatusOr<std::shared_ptr<const SearchContext>> SearchContext::Open(
    std::shared_ptr<const storage::Database> database, const OpenOptions& options,
    const SearchContext* previous) {
  ASSIGN_OR_RETURN(auto snapshot,
                   Snapshot::Open(std::move(database), {options, KernelReadsPlanes()},
                                  previous != nullptr ? &previous->snapshot() : nullptr));
  return std::shared_ptr<const SearchContext>(new SearchContext(std::move(snapshot), previous));
}

SearchContext::SearchContext(std::unique_ptr<const Snapshot> snapshot,
                             const SearchContext* previous)
    : snapshot_(std::move(snapshot)), selections_(*snapshot_) {
  constexpr uint64_t kFewTerms = 1 << 14;
  const proto::Commit& commit = snapshot_->commit();
  const uint64_t retired_terms = commit.next_term() - commit.terms();
  if (previous != nullptr && snapshot_->SharesVocabulary(previous->snapshot()) &&
      retired_terms <= previous->workspaces_->retired_terms + std::max(commit.terms(), kFewTerms)) {
    workspaces_ = previous->workspaces_;
  } else {
    workspaces_.reset(new Workspaces{retired_terms, snapshot_->budget().words() / ThreadCount(0)});
  }
}

absl::StatusOr<const std::vector<double>*> SearchContext::Squares(
    uint32_t segment, const TermWeights& weights) const {
  const std::span<const TermWeights> all = TermWeights::All();
  return squares_.Get(segment * all.size() + (&weights - all.data()),
                      [&]() -> absl::StatusOr<std::vector<double>> {
                        ASSIGN_OR_RETURN(const auto live, snapshot_->Live());
                        ASSIGN_OR_RETURN(SegmentReader reader, snapshot_->OpenReader(segment));
                        std::vector<double> squares(snapshot_->entry(segment).size());
                        for (const DocNumber number : live->members[segment].Members()) {
                          ASSIGN_OR_RETURN(const SparseVector vector, reader.ReadVector(number));
                          ASSIGN_OR_RETURN(const auto weighted,
                                           WeightedVector::Of(vector, weights, snapshot_->idf()));
                          squares[number] = weighted.square;
                        }
                        return squares;
                      });
}

absl::StatusOr<std::shared_ptr<const Dates>> SearchContext::DatesOf(
    const std::string& key, std::span<const Condition> scope) const {
  ASSIGN_OR_RETURN(auto shown, Select({.scope = scope}));
  return dates_.Get(*snapshot_, key, std::move(shown));
}

ObjectPool<Workspace>::Lease SearchContext::BorrowWorkspace() const {
  ObjectPool<Workspace>::Lease workspace = workspaces_->pool.Borrow();
  workspace->counter.set_limit(workspaces_->word_bytes);
  return workspace;
}

absl::Status SearchContext::CheckAnalysis() const {
  const std::lock_guard lock(analysis_mutex_);
  if (analysis_) return *analysis_;
  absl::Status status = RequireSameAnalysis(*snapshot_);
  if (status.ok() || absl::IsFailedPrecondition(status))
    analysis_ = status;  // a read may work later
  return status;
}

}  // namespace docsim
