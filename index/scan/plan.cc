#include "index/scan/plan.h"

#include <algorithm>
#include <bit>
#include <cassert>

#include "docsim/status_macros.h"
#include "index/scoring/idf.h"
#include "index/snapshot/idf_table.h"
#include "proto/index.pb.h"

namespace docsim {
namespace {

// The prefix filter: marks the most frequent terms, whose squared weights add up to at most
// `allowed`, and returns that sum. The IDF must be loaded.
double LeaveOut(const WeightedVector& query, const IdfTable& idf, double allowed,
                std::vector<bool>& left_out) {
  //   | IDF as float bits (32) | term's place (32) |
  //
  // A positive float orders as its bits do.
  std::vector<uint64_t> rest(query.terms.size());
  for (uint32_t i = 0; i < rest.size(); ++i) {
    const uint64_t rarity = std::bit_cast<uint32_t>(static_cast<float>(idf.Get(query.terms[i])));
    rest[i] = rarity << 32 | i;
  }
  const auto square_of = [&](uint64_t entry) {
    const double weight = query.weights[static_cast<uint32_t>(entry)];
    return weight * weight;
  };
  std::ranges::make_heap(rest);
  for (double square = query.square; square > allowed && !rest.empty(); rest.pop_back()) {
    std::ranges::pop_heap(rest);
    square -= square_of(rest.back());
  }
  left_out.resize(query.terms.size());
  double square = 0;
  for (const uint64_t entry : rest) {
    left_out[static_cast<uint32_t>(entry)] = true;
    square += square_of(entry);
  }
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

  ScanPlan plan{scoring, scoring.similarity().Bound(input)};
  // Only this form allows for stored norms that have drifted.
  assert(!uses_idf || plan.formula.form == BoundForm::kProduct);
  if (prunable > 0) plan.high_threshold = scoring.LeastBound(least_value, query.scaled_norm);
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
