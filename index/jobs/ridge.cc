#include "index/jobs/ridge.h"

#include <Eigen/Cholesky>

#include <cmath>
#include <cstdint>
#include <utility>

#include "base/hash_table.h"
#include "docsim/status_macros.h"
#include "index/scoring/weighted_vector.h"

namespace docsim {
namespace {

constexpr double kRidge = 0.5;

// Sets the upper triangle to the dot products of the unit vectors. The holders of each term are
// chained, so that only shared terms cost time.
void FillCosines(std::span<const WeightedVector> vectors, Eigen::MatrixXd& cosines) {
  struct Holder {
    double weight;
    uint32_t vector;
    uint32_t previous;  // 0 for none
  };
  size_t terms = 0;
  for (const WeightedVector& vector : vectors) terms += vector.terms.size();
  std::vector<Holder> holders(1);
  holders.reserve(terms + 1);
  HashMap<TermId, uint32_t> last;
  last.reserve(terms);
  for (uint32_t i = 0; i < vectors.size(); ++i) {
    const WeightedVector& vector = vectors[i];
    const double scale = 1 / std::sqrt(vector.square);
    double* const column = cosines.col(i).data();
    for (size_t j = 0; j < vector.terms.size(); ++j) {
      const double weight = vector.weights[j] * scale;
      const uint32_t previous = std::exchange(last[vector.terms[j]], holders.size());
      holders.push_back({weight, i, previous});
      for (uint32_t at = previous; at != 0; at = holders[at].previous)
        column[holders[at].vector] += weight * holders[at].weight;
    }
    column[i] = 1;
  }
}

}  // namespace

absl::StatusOr<std::vector<double>> RidgeWeights(SnapshotReader& reader,
                                                 const TermWeights& weighting,
                                                 std::span<const ScoredDoc> neighbors) {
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
  Eigen::Map<Eigen::VectorXd> solution(weights.data(), size);
  Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>, Eigen::Upper>(system).solveInPlace(solution);
  return weights;
}

}  // namespace docsim
