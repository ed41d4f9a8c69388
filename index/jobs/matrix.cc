#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "base/ids.h"
#include "docsim/jobs.h"
#include "docsim/json.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "index/format/document_pages.h"
#include "index/format/segment_reader.h"
#include "index/format/term_dictionary.h"
#include "index/scoring/weighted_vector.h"
#include "index/scoring/weighting.h"
#include "index/search/context.h"
#include "index/snapshot/snapshot.h"
#include "index/text/term_vector.h"
#include "storage/index_folder.h"

namespace docsim {
namespace {

using Row = std::vector<std::pair<uint32_t, double>>;  // columns and weights

// Visits every column's term, then every row.
absl::Status WalkMatrix(const Searcher& searcher, std::optional<Weighting> chosen,
                        absl::FunctionRef<void(std::string_view term)> visit_column,
                        absl::FunctionRef<void(std::string_view id, const Row&)> visit_row) {
  const Snapshot& snapshot = searcher.context().snapshot();
  const TermWeights& weighting = TermWeights::Of(chosen, snapshot.settings().preset);
  std::vector<uint32_t> columns(snapshot.commit().next_term());
  uint32_t next_column = 0;
  RETURN_IF_ERROR(ForEachTerm(snapshot.database(), [&](std::string_view term, TermId id) {
    columns[id] = next_column++;
    visit_column(term);
    return absl::OkStatus();
  }));
  Row row;
  return snapshot.ForEachLive([&](SegmentReader& reader, DocNumber number) -> absl::Status {
    ASSIGN_OR_RETURN(const Names names, reader.ReadNames(number));
    ASSIGN_OR_RETURN(const SparseVector vector, reader.ReadVector(number));
    ASSIGN_OR_RETURN(const auto weighted, WeightedVector::Of(vector, weighting, snapshot.idf()));
    const double scale = weighted.Scale(weighting);
    row.clear();
    for (size_t i = 0; i < vector.size(); ++i) {
      row.emplace_back(columns[vector.terms[i]], weighted.weights[i] / scale);
    }
    std::ranges::sort(row, {}, &Row::value_type::first);
    visit_row(names.id, row);
    return absl::OkStatus();
  });
}

void WriteJsonLine(std::string_view text, std::ofstream& file) {
  std::string line;
  AppendJsonString(text, line);
  file << line << '\n';
}

absl::Status CannotWrite(const std::filesystem::path& path, std::error_code error) {
  return absl::InternalError(absl::StrCat("cannot write ", path.string(), ": ", error.message()));
}

absl::Status WriteMatrix(const Searcher& searcher, std::optional<Weighting> weighting,
                         std::span<const std::filesystem::path, 3> paths) {
  ASSIGN_OR_RETURN(const auto frequencies,
                   LoadAllFrequencies(searcher.context().snapshot().database()));
  std::array files = {std::ofstream(paths[0]), std::ofstream(paths[1]), std::ofstream(paths[2])};
  const Stats stats = searcher.stats();
  files[0] << absl::StrCat(
      "%%MatrixMarket matrix coordinate real general\n", stats.documents, " ", stats.terms, " ",
      std::accumulate(frequencies.begin(), frequencies.end(), uint64_t{0}), "\n");
  uint64_t rows = 0;
  std::string lines;
  RETURN_IF_ERROR(WalkMatrix(
      searcher, weighting, [&](std::string_view term) { WriteJsonLine(term, files[1]); },
      [&](std::string_view id, const Row& row) {
        WriteJsonLine(id, files[2]);
        const std::string start = absl::StrCat(++rows, " ");
        lines.clear();
        for (const auto& [column, weight] : row) {
          absl::StrAppend(&lines, start, column + 1, " ");
          AppendJsonNumber(weight, lines);
          lines += '\n';
        }
        files[0] << lines;
      }));
  for (size_t i = 0; i < files.size(); ++i) {
    files[i].close();
    if (files[i].fail()) return CannotWrite(paths[i], {errno, std::generic_category()});
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Matrix> ToMatrix(const Searcher& searcher, std::optional<Weighting> weighting) {
  Matrix matrix{.row_starts = {0}};
  RETURN_IF_ERROR(WalkMatrix(
      searcher, weighting, [&](std::string_view term) { matrix.terms.emplace_back(term); },
      [&](std::string_view id, const Row& row) {
        matrix.ids.emplace_back(id);
        for (const auto& [column, weight] : row) {
          matrix.columns.push_back(column);
          matrix.weights.push_back(weight);
        }
        matrix.row_starts.push_back(static_cast<int64_t>(matrix.columns.size()));
      }));
  return matrix;
}

absl::Status ExportMatrix(const Searcher& searcher, const std::filesystem::path& folder,
                          std::optional<Weighting> weighting) {
  RETURN_IF_ERROR(storage::RefuseInsideIndex(folder));
  const std::array paths = {folder / "matrix.mtx", folder / "terms.jsonl", folder / "ids.jsonl"};
  std::error_code error;
  for (const std::filesystem::path& path : paths) {
    if (std::filesystem::exists(path, error)) {
      return absl::AlreadyExistsError(path.string() + " exists. Delete it, or name another folder");
    }
  }
  std::filesystem::create_directories(folder, error);
  if (error) return CannotWrite(folder, error);
  absl::Status status = WriteMatrix(searcher, weighting, paths);
  if (!status.ok()) {
    for (const std::filesystem::path& path : paths) std::filesystem::remove(path, error);
  }
  return status;
}

}  // namespace docsim
