#include "index/jobs/columns.h"

#include <algorithm>
#include <cmath>
#include <variant>

#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/scoring/idf.h"

namespace docsim {
namespace {

absl::StatusOr<double> InDocuments(const char* option, Frequency frequency, uint64_t documents) {
  if (const uint64_t* const count = std::get_if<uint64_t>(&frequency))
    return static_cast<double>(*count);
  const double share = std::get<double>(frequency);
  if (share >= 0 && share <= 1) return share * static_cast<double>(documents);
  return BadArgument(OptionName{option},
                     " needs a whole number of documents, or a share from 0.0 to 1.0");
}

}  // namespace

absl::StatusOr<MatrixColumns> MatrixColumns::Create(const MatrixOptions& options, Preset preset,
                                                    uint64_t documents) {
  MatrixColumns columns(TermWeights::Of(options.weighting, preset), documents);
  ASSIGN_OR_RETURN(columns.least_df_, InDocuments("min_df", options.min_df, documents));
  ASSIGN_OR_RETURN(columns.most_df_, InDocuments("max_df", options.max_df, documents));
  if (documents > 0 && columns.most_df_ < columns.least_df_)
    return BadArgument(OptionName{"min_df"}, " comes to more of the ", documents,
                       " documents than ", OptionName{"max_df"}, " allows");
  return columns;
}

bool MatrixColumns::Offer(TermId term, uint64_t df) {
  if (static_cast<double>(df) < least_df_ || static_cast<double>(df) > most_df_) return false;
  if (term >= column_of_.size()) column_of_.resize(size_t{term} + 1, kNoColumn);
  column_of_[term] = idf_.size();
  idf_.push_back(weights_->uses_idf() ? Idf(documents_, df) : 1);
  return true;
}

void MatrixColumns::Weigh(SparseVector vector, Row& row) const {
  row.clear();
  for (size_t i = 0; i < vector.size(); ++i) {
    const uint32_t column =
        vector.terms[i] < column_of_.size() ? column_of_[vector.terms[i]] : kNoColumn;
    if (column != kNoColumn)
      row.emplace_back(column, weights_->OfCount(vector.counts[i]) * idf_[column]);
  }
  std::ranges::sort(row, {}, &Row::value_type::first);
  if (!weights_->is_scaled()) return;
  double square = 0;
  for (const auto& [column, weight] : row) square += weight * weight;
  const double norm = std::sqrt(square);
  for (auto& [column, weight] : row) weight /= norm;
}

void MatrixColumns::Append(const Row& row, Matrix& matrix) {
  for (const auto& [column, weight] : row) {
    matrix.columns.push_back(column);
    matrix.weights.push_back(weight);
  }
  matrix.row_starts.push_back(std::ssize(matrix.columns));
}

}  // namespace docsim
