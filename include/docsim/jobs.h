#ifndef DOCSIM_JOBS_H_
#define DOCSIM_JOBS_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/work.h"

// Jobs over a whole commit. Results do not depend on the number of threads. A `visit` callback runs
// on the calling thread; its first error ends the job and is returned.

namespace docsim {

// Part `number` of `count`, from 1. The parts of one commit, in order, make up the whole.
struct Shard {
  uint32_t number = 1;
  uint32_t count = 1;
};

// InvalidArgument unless there is such a part.
absl::Status CheckShard(Shard shard);

// Visits every document of the shard, in stored order, with the hits that Search gives for its id.
absl::Status Neighbors(
    const Searcher& searcher, const SearchOptions& options, Shard shard,
    const std::function<absl::Status(std::string_view id, std::span<const Hit> hits)>& visit,
    const Work& work = {});

struct DuplicateOptions {
  double min_score = 0.9;              // inclusive; above 0 and at most 1
  Measure measure = Measure::kCosine;  // one that MeasureInfo says finds them
  std::optional<Weighting> weighting;
  std::vector<Condition> where;      // for both documents of a pair
  std::vector<std::string> same;     // keys, of each of which they must share a value
  std::span<const Condition> scope;  // as in SearchOptions
};

// Visits each pair at or above the score once, with a < b as UTF-8 bytes.
absl::Status DuplicatePairs(
    const Searcher& searcher, const DuplicateOptions& options,
    const std::function<absl::Status(std::string_view a, std::string_view b, double score)>& visit,
    const Work& work = {});

// The connected groups of those pairs, each sorted by id, ordered by their first id.
absl::StatusOr<std::vector<std::vector<std::string>>> DuplicateGroups(
    const Searcher& searcher, const DuplicateOptions& options, const Work& work = {});

struct Classification {
  std::optional<std::string> label;  // unset if no labelled document is similar
  double confidence = 0;             // the label's share of the weight, from 0 to 1
  std::vector<Hit> hits;             // the evidence, each with its weight
};

// The k that suits Classify.
size_t NeighborsToWeigh(Measure measure);
inline constexpr size_t kMostWeighed = 2000;  // under cosine, whose work grows with the cube

// For each query, the label with the most weight among its k nearest labelled documents that share
// a term. Under cosine the weights are those of a ridge regression, and may be negative; otherwise
// they are the scores, or 1 / (1 + distance). A tie goes to the first label as UTF-8 bytes.
// Of the options that choose hits it takes `same` and `distinct`. FailedPrecondition if no document
// has a label.
absl::StatusOr<std::vector<Classification>> Classify(
    const Searcher& searcher, std::span<const Query> queries,
    const SearchOptions& options = {.k = NeighborsToWeigh(Measure::kCosine)},
    const Work& work = {});

// The same within the memory budget: visits each query's classification in order.
absl::Status ClassifyEach(const Searcher& searcher, std::span<const Query> queries,
                          const SearchOptions& options,
                          const std::function<absl::Status(size_t query, Classification)>& visit,
                          const Work& work = {});

struct LabelFigures {
  std::string label;
  uint64_t documents = 0;
  double precision_at_k = 0;
  double precision = 0;  // of the documents classified as this label, the share that carry it
  double recall = 0;     // of the documents that carry it, the share classified as it
};

struct ConfusionCell {
  std::string label;
  std::optional<std::string> predicted;
  uint64_t documents = 0;
};

struct Evaluation {
  uint64_t documents = 0;  // those with a label
  double precision_at_k = 0;
  double accuracy = 0;
  std::vector<LabelFigures> labels;      // by label
  std::vector<ConfusionCell> confusion;  // the cells above 0, by label and prediction
};

// Asks each labelled document that meets `options.where` of the other such documents. Precision is
// that of its hits. The other figures are those of Classify, with NeighborsToWeigh and the options
// that it takes.
// FailedPrecondition if there is none.
absl::StatusOr<Evaluation> Evaluate(const Searcher& searcher, const SearchOptions& options = {},
                                    const Work& work = {});

// A number of documents, or a share of them from 0 to 1.
using Frequency = std::variant<uint64_t, double>;

// The columns of a matrix, and its weights. A weighting that scales does so over those columns.
struct MatrixOptions {
  std::optional<Weighting> weighting;
  Frequency min_df = uint64_t{1};  // the fewest and the most documents that hold a column's term
  Frequency max_df = 1.0;

  bool operator==(const MatrixOptions&) const = default;
};

// The weighted document-term matrix in compressed sparse rows.
struct Matrix {
  std::vector<std::string> ids;    // the rows, in stored order
  std::vector<std::string> terms;  // the columns, ordered as UTF-8 bytes
  std::vector<int64_t> row_starts;
  std::vector<uint32_t> columns;  // rising within a row
  std::vector<double> weights;
};

absl::StatusOr<Matrix> ToMatrix(const Searcher& searcher,
                                std::optional<Weighting> weighting = std::nullopt);
// With `ids`, the rows are theirs, in that order.
absl::StatusOr<Matrix> ToMatrix(const Searcher& searcher, const MatrixOptions& options,
                                const std::optional<std::vector<std::string>>& ids);

// Streams the same matrix into `folder`: matrix.mtx (Matrix Market), and terms.jsonl and ids.jsonl
// with one JSON string a line. AlreadyExists if one of them is there.
absl::Status ExportMatrix(const Searcher& searcher, const std::filesystem::path& folder,
                          std::optional<Weighting> weighting = std::nullopt);

}  // namespace docsim

#endif  // DOCSIM_JOBS_H_
