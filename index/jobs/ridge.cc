#include "index/jobs/ridge.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/hash_table.h"
#include "docsim/status_macros.h"
#include "index/scoring/weighted_vector.h"
#include "index/snapshot/document_cache.h"

namespace docsim {
namespace {

constexpr double kRidge = 0.5;

struct Share {
  double weight;
  uint32_t term;
};

// The unit vectors without the terms that only one of them holds. The others are numbered afresh.
struct SharedParts {
  std::vector<std::vector<Share>> units;
  uint32_t terms = 0;
};

SharedParts SharedPartsOf(std::span<const WeightedVector> vectors) {
  SharedParts parts;
  size_t entries = 0;
  for (const WeightedVector& vector : vectors) entries += vector.terms.size();
  HashMap<TermId, uint32_t> numbers;
  numbers.reserve(entries);
  std::vector<uint32_t> holders(entries);
  for (const WeightedVector& vector : vectors) {
    const double scale = 1 / std::sqrt(vector.square);
    std::vector<Share>& unit = parts.units.emplace_back(vector.terms.size());
    for (size_t i = 0; i < unit.size(); ++i) {
      const uint32_t number = numbers.try_emplace(vector.terms[i], numbers.size()).first->second;
      unit[i] = {vector.weights[i] * scale, number};
      ++holders[number];
    }
  }
  std::vector<uint32_t> shared_before(numbers.size());
  for (size_t i = 0; i < shared_before.size(); ++i) {
    shared_before[i] = parts.terms;
    parts.terms += holders[i] > 1;
  }
  for (std::vector<Share>& unit : parts.units) {
    size_t kept = 0;
    for (const Share entry : unit) {
      unit[kept] = {entry.weight, shared_before[entry.term]};
      kept += holders[entry.term] > 1;
    }
    unit.resize(kept);
  }
  return parts;
}

// Sets the upper triangle to the dot products of the unit vectors. A few vectors at a time are
// spread out by term, so that one pass over another gives its products with all of them.
void FillCosines(std::span<const WeightedVector> vectors, Eigen::MatrixXd& cosines) {
  constexpr int kTogether = 8;
  const auto [units, terms] = SharedPartsOf(vectors);
  using Spread = Eigen::Matrix<double, kTogether, Eigen::Dynamic>;
  Spread spread = Spread::Zero(kTogether, terms);
  for (Eigen::Index first = 0; first < cosines.cols(); first += kTogether) {
    const Eigen::Index count = std::min<Eigen::Index>(kTogether, cosines.cols() - first);
    for (Eigen::Index i = 0; i < count; ++i) {
      for (const Share& entry : units[first + i]) spread(i, entry.term) = entry.weight;
    }
    for (Eigen::Index row = 0; row < first + count; ++row) {
      Eigen::Vector<double, kTogether> dots = Eigen::Vector<double, kTogether>::Zero();
      for (const Share& entry : units[row]) dots += entry.weight * spread.col(entry.term);
      cosines.row(row).segment(first, count) = dots.head(count);
    }
    for (Eigen::Index i = 0; i < count; ++i) {
      for (const Share& entry : units[first + i]) spread(i, entry.term) = 0;
    }
  }
  cosines.diagonal().setOnes();
}

}  // namespace

absl::StatusOr<std::vector<double>> RidgeWeights(SnapshotReader& reader,
                                                 const TermWeights& weighting,
                                                 std::span<const ScoredDoc> neighbors) {
  for (const ScoredDoc& neighbor : neighbors) {
    ASSIGN_OR_RETURN(const DocumentCache* const cache, reader.Documents(neighbor.segment));
    cache->FetchVector(neighbor.number);
    cache->FetchNames(neighbor.number);  // for its label
  }
  std::vector<WeightedVector> vectors;
  std::vector<double> weights;
  for (const ScoredDoc& neighbor : neighbors) {
    ASSIGN_OR_RETURN(const SparseVector counts, reader.Vector(neighbor.document()));
    ASSIGN_OR_RETURN(vectors.emplace_back(),
                     WeightedVector::Of(counts, weighting, reader.snapshot().idf()));
    weights.push_back(neighbor.value);
  }
  const Eigen::Index size = std::ssize(neighbors);
  Eigen::MatrixXd system = Eigen::MatrixXd::Zero(size, size);
  FillCosines(vectors, system);
  system.diagonal().array() += kRidge;  // so it is positive definite, whatever the copies
#ifndef __clang_analyzer__              // which takes Eigen's scratch memory for a leak
  Eigen::Map<Eigen::VectorXd> solution(weights.data(), size);
  Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>, Eigen::Upper>(system).solveInPlace(solution);
#endif
  return weights;
}

}  // namespace docsim
