#include "index/scan/plan.h"

#include <cassert>

#include "docsim/status_macros.h"
#include "index/scan/rarest_terms.h"
#include "index/scoring/idf.h"
#include "index/snapshot/idf_table.h"
#include "proto/index.pb.h"

namespace docsim {
namespace {

// Marks the most frequent terms, whose squared weights add up to at most `allowed`, and returns
// that sum.
double LeaveOut(const WeightedVector& query, const IdfTable& idf, double allowed,
                std::vector<bool>& left_out) {
  left_out.assign(query.terms.size(), true);
  for (const uint32_t place : RarestTerms(query, idf, allowed)) left_out[place] = false;
  double square = 0;
  for (size_t i = 0; i < left_out.size(); ++i)
    square += left_out[i] ? query.weights[i] * query.weights[i] : 0;
  return square;
}

}  // namespace

absl::StatusOr<ScanPlan> ScanPlan::Make(const WeightedVector& query, Scoring scoring,
                                        double least_value, const Snapshot& snapshot) {
  assert(query.square > 0);
  const proto::Commit& commit = snapshot.commit();
  const bool uses_idf = scoring.weights().uses_idf();
  const double prunable = scoring.similarity().Prunable(query.square, least_value);
  if (uses_idf || prunable > 0) RETURN_IF_ERROR(snapshot.idf().Load(query.terms));

  std::vector<bool> left_out;
  const BoundInput input{
      .is_scaled = scoring.weights().is_scaled(),
      .query_square = query.square,
      .unscanned_square = prunable > 0 ? LeaveOut(query, snapshot.idf(), prunable, left_out) : 0,
      .least_value = least_value,
      // Each float operation errs by at most 2^-24 of its result, and a bound takes one for each
      // term and fewer than 32 more.
      .slack = 1 + static_cast<double>(query.terms.size() + 32) * 0x1p-23,
      .least_norm_share =
          uses_idf ? LeastNormShare(commit.documents(), commit.reference_documents()) : 1};

  ScanPlan plan{scoring, scoring.similarity().Bound(input),
                scoring.LeastBound(least_value, query.scaled_norm), prunable > 0};
  // Only this form allows for stored norms that have drifted.
  assert(!uses_idf || plan.formula.form == BoundForm::kProduct);

  plan.terms.reserve(query.terms.size());
  plan.weights.reserve(query.terms.size());
  for (size_t i = 0; i < query.terms.size(); ++i) {
    const TermId term = query.terms[i];
    if (term >= commit.next_term() || (prunable > 0 && left_out[i])) continue;
    plan.terms.push_back(term);
    plan.weights.push_back(query.weights[i] * (uses_idf ? snapshot.idf().Get(term) : 1));
  }
  return plan;
}

}  // namespace docsim
