#ifndef DOCSIM_INDEX_JOBS_COLUMNS_H_
#define DOCSIM_INDEX_JOBS_COLUMNS_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/ids.h"
#include "docsim/jobs.h"
#include "docsim/settings.h"
#include "index/scoring/weighting.h"
#include "index/text/term_vector.h"

namespace docsim {

// The terms that are a matrix's columns, and the rows that vectors make of them.
class MatrixColumns {
 public:
  using Row = std::vector<std::pair<uint32_t, double>>;  // rising columns, and their weights

  // For a collection of that many documents.
  static absl::StatusOr<MatrixColumns> Create(const MatrixOptions& options, Preset preset,
                                              uint64_t documents);

  // Each term is offered once, ordered as UTF-8 bytes. Returns whether it becomes a column.
  bool Offer(TermId term, uint64_t df);

  // Any other term is left out.
  void Weigh(SparseVector vector, Row& row) const;

  static void Append(const Row& row, Matrix& matrix);

 private:
  static constexpr uint32_t kNoColumn = UINT32_MAX;

  MatrixColumns(const TermWeights& weights, uint64_t documents)
      : weights_(&weights), documents_(documents) {}

  const TermWeights* weights_;
  uint64_t documents_;
  double least_df_ = 0;
  double most_df_ = 0;
  std::vector<uint32_t> column_of_;  // by term
  std::vector<double> idf_;          // by column
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_COLUMNS_H_
