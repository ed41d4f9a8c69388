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

#include "index/jobs/columns.h"
#include "index/search/context.h"
#include "index/snapshot/snapshot.h"
#include "index/snapshot/snapshot_reader.h"
#include "index/text/term_vector.h"
#include "storage/index_folder.h"

namespace docsim {
namespace {

using Row = MatrixColumns::Row;

// Visits every column's term, then the row of each of `ids`, or of every document.
absl::Status WalkMatrix(const Searcher& searcher, const MatrixOptions& options,
                        const std::optional<std::vector<std::string>>& ids,
                        absl::FunctionRef<void(std::string_view term)> visit_column,
                        absl::FunctionRef<void(std::string_view id, const Row&)> visit_row) {
  const Snapshot& snapshot = searcher.context().snapshot();
  ASSIGN_OR_RETURN(MatrixColumns columns, MatrixColumns::Create(options, snapshot.settings().preset,
                                                                snapshot.commit().documents()));
  ASSIGN_OR_RETURN(const auto frequencies, LoadAllFrequencies(snapshot.database()));
  RETURN_IF_ERROR(ForEachTerm(snapshot.database(), [&](std::string_view term, TermId id) {
    if (columns.Offer(id, frequencies[id])) visit_column(term);
    return absl::OkStatus();
  }));
  Row row;
  if (!ids) {
    return snapshot.ForEachLive([&](SegmentReader& reader, DocNumber number) -> absl::Status {
      ASSIGN_OR_RETURN(const Names names, reader.ReadNames(number));
      ASSIGN_OR_RETURN(const SparseVector vector, reader.ReadVector(number));
      columns.Weigh(vector, row);
      visit_row(names.id, row);
      return absl::OkStatus();
    });
  }
  for (const std::string& id : *ids) {
    SnapshotReader reader(snapshot);
    ASSIGN_OR_RETURN(const DocRef document, snapshot.Locate(id));
    ASSIGN_OR_RETURN(const SparseVector vector, reader.Vector(document));
    columns.Weigh(vector, row);
    visit_row(id, row);
  }
  return absl::OkStatus();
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
      searcher, {weighting}, std::nullopt,
      [&](std::string_view term) { WriteJsonLine(term, files[1]); },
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
  return ToMatrix(searcher, {weighting}, std::nullopt);
}

absl::StatusOr<Matrix> ToMatrix(const Searcher& searcher, const MatrixOptions& options,
                                const std::optional<std::vector<std::string>>& ids) {
  Matrix matrix{.row_starts = {0}};
  RETURN_IF_ERROR(WalkMatrix(
      searcher, options, ids, [&](std::string_view term) { matrix.terms.emplace_back(term); },
      [&](std::string_view id, const Row& row) {
        matrix.ids.emplace_back(id);
        MatrixColumns::Append(row, matrix);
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
