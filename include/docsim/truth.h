#ifndef DOCSIM_TRUTH_H_
#define DOCSIM_TRUTH_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/work.h"

namespace docsim {

// What a person knows: for the id of each query, the ids that should be among its hits.
using KnownPairs = std::map<std::string, std::set<std::string>>;

struct TruthOptions {
  // InvalidArgument if its id is taken.
  absl::Status AddRecord(Document record);

  // The queries by id, if they are not the index's own documents.
  std::optional<std::map<std::string, Query>> records;
  // Whether a pair is left out that names something which is not there; else that is NotFound.
  bool missing_ok = false;
};

// From a table, JSON or JSON Lines in one of the forms that docs/commands.md lists under `eval`.
// The ids that are there tell a header from a pair.
absl::StatusOr<KnownPairs> ParseTruth(const Searcher& searcher, std::string_view content,
                                      const TruthOptions& options = {});
absl::StatusOr<KnownPairs> ReadTruth(const Searcher& searcher, const std::filesystem::path& file,
                                     const TruthOptions& options = {});

// Each figure is a mean over the queries, of their k hits.
struct Retrieval {
  uint64_t queries = 0;
  uint64_t pairs = 0;         // one that counts both ways is two
  uint64_t missing = 0;       // pairs that were left out
  double ndcg = 0;            // 1 if the relevant ones come first; a hit counts 1 / log2(1 + rank)
  double recall_at_k = 0;     // the share of the relevant ones that are hits
  double precision_at_k = 0;  // the share of the k places that they fill
  double first_right = 0;     // whether the first hit is one
  double mrr = 0;             // 1 over the rank of the first that is
};

// Asks each query that has a pair. FailedPrecondition if none has.
absl::StatusOr<Retrieval> EvaluateTruth(const Searcher& searcher, const KnownPairs& truth,
                                        const SearchOptions& search,
                                        const TruthOptions& options = {}, const Work& work = {});

}  // namespace docsim

#endif  // DOCSIM_TRUTH_H_
