#include "index/search/scan_plan.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "index/store/column.h"

namespace docsim {
namespace {

// Covers the rounding of values to 12 decimals.
constexpr double kValueSlack = 1e-11;

// The prefix filter leaves out terms until a document that just qualifies may lie this far, in
// radians, from the rest of the query. Wider means fewer lists and more false candidates.
constexpr double kWidestAngle = 74 * std::numbers::pi / 180;
// Under Jaccard, a document that qualifies must still share this part of the query's terms.
constexpr double kLeastSharedPart = 0.15;

// Keeps the rarest terms until the squared weights of the rest add up to at most `allowed`; returns
// that sum.
double LeaveOut(const QueryVector& query, const IdfTable& idf, double allowed,
                std::vector<bool>& left_out, absl::Status& error) {
  // A positive float orders as its bits do.
  std::vector<uint64_t> rest(query.terms.size());
  for (uint32_t i = 0; i < rest.size(); ++i) {
    rest[i] = uint64_t{std::bit_cast<uint32_t>(static_cast<float>(idf.Get(query.terms[i], error)))}
                  << 32 |
              i;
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

// With unit vectors, let the query's kept part have length c, its left-out part s, and let p be the
// dot product over the kept terms. The document has a length of at least p / c there, so
// cosine <= p + s * sqrt(1 - (p / c)^2). That is concave in p, so it lies below each tangent; this
// is the tangent where it equals `least_cosine`.
struct Tangent {
  double slope = 1;
  double intercept = 0;
};

Tangent CosineBound(double left_out_share, double least_cosine) {
  const double s = std::sqrt(left_out_share);
  const double c = std::sqrt(1 - left_out_share);
  const double angle = std::asin(s) + std::acos(least_cosine) + 1e-3;  // keeps the slope above 0
  return {1 - s / c / std::tan(angle), s / std::sin(angle)};
}

LengthColumn ColumnFor(Scoring scoring) {
  if (scoring.measure == Measure::kCosine || UsesIdf(scoring.weighting)) {
    return static_cast<LengthColumn>(scoring.weighting);
  }
  return scoring.weighting == Weighting::kCount ? LengthColumn::kCountSquare
                                                : LengthColumn::kBinarySquare;
}

}  // namespace

void ScanPlan::Make(const QueryVector& query, Scoring query_scoring, double least_value,
                    const CommitView& view, absl::Status& error) {
  scoring = query_scoring;
  query_length = query.length;
  column = ColumnFor(scoring);
  pass = {};
  // Each float operation errs by at most 2^-24 of its result, and a key takes one for each term and
  // fewer than 32 more.
  const double slack = 1 + static_cast<double>(query.terms.size() + 32) * 0x1p-23;
  std::vector<bool> left_out;

  if (scoring.measure == Measure::kJaccard) {
    // A hit shares at least least_value * |q| terms; those left out all count as shared.
    const double allowed = (least_value - kLeastSharedPart) * query.square - 1;
    const double shared = allowed >= 1 ? LeaveOut(query, view.idf(), allowed, left_out, error) : 0;
    pass = {.kind = KeyKind::kJaccard,
            .gain = static_cast<float>(slack),
            .offset = static_cast<float>(shared * slack),
            .query_size = RoundDown(query.square / slack)};
  } else if (column >= LengthColumn::kCountSquare) {
    // -distance^2 = 2 dot - |d|^2 - |q|^2. KeyFloor allows for the rounding of the result.
    pass = {.kind = KeyKind::kDifference,
            .gain = static_cast<float>(2 * slack),
            .offset = -RoundDown(query.square / slack)};
  } else {
    Tangent bound;
    const double angle =
        scoring.measure == Measure::kCosine ? kWidestAngle - std::acos(least_value) : 0;
    if (angle > 0) {
      const double allowed = std::pow(std::sin(angle), 2) * query.square;
      bound = CosineBound(LeaveOut(query, view.idf(), allowed, left_out, error) / query.square,
                          least_value);
    }
    const double length_floor =
        UsesIdf(scoring.weighting)
            ? LengthFloor(view.commit().documents(), view.commit().reference_documents())
            : 1;
    pass = {
        .kind = KeyKind::kProduct,
        .gain = static_cast<float>(slack * bound.slope / std::sqrt(query.square) / length_floor),
        .offset = static_cast<float>(slack * bound.intercept)};
  }

  selective_floor = left_out.empty() ? std::nullopt : std::optional(KeyFloor(least_value));
  terms.clear();
  weights.clear();
  for (size_t i = 0; i < query.terms.size(); ++i) {
    const TermId term = query.terms[i];
    if (term >= view.commit().next_term() || (!left_out.empty() && left_out[i])) continue;
    terms.push_back(term);
    weights.push_back(query.weights[i] *
                      (UsesIdf(scoring.weighting) ? view.idf().Get(term, error) : 1));
  }
}

float KeyFloor(Scoring scoring, double query_length, double value) {
  constexpr float kAnyKey = std::numeric_limits<float>::lowest();
  if (scoring.measure != Measure::kEuclidean) {
    return std::max(RoundDown(value - kValueSlack), std::numeric_limits<float>::min());
  }
  if (!UsesIdf(scoring.weighting)) {
    return std::max(RoundDown(value * (1 + 0x1p-21) - kValueSlack), kAnyKey);
  }
  // The key bounds the cosine, and distance^2 = |q|^2 + 1 - 2 |q| cosine.
  const double cosine =
      (query_length * query_length + 1 + value - kValueSlack) / (2 * query_length);
  return std::max(RoundDown(cosine), kAnyKey);
}

}  // namespace docsim
