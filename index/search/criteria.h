#ifndef DOCSIM_INDEX_SEARCH_CRITERIA_H_
#define DOCSIM_INDEX_SEARCH_CRITERIA_H_

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/jobs.h"
#include "docsim/query.h"
#include "index/filter/same_value.h"
#include "index/scoring/scoring.h"
#include "index/search/context.h"
#include "index/search/recency.h"
#include "index/search/shadows.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {

// A search's options, checked and resolved against a commit.
struct Criteria {
  // With `labelled`, only documents with a label are selected.
  static absl::StatusOr<Criteria> Of(const SearchContext& context, const SearchOptions& options,
                                     bool labelled = false);
  static absl::StatusOr<Criteria> OfPairs(const SearchContext& context,
                                          const DuplicateOptions& options);

  // For a plain ranking of each of so many documents: finds the shadows, if that pays.
  absl::Status PrepareForMany(const Snapshot& snapshot, size_t queries, int threads);

  // The document with this title. Those within the scope come first.
  absl::StatusOr<DocRef> LocateTitle(SnapshotReader& reader, const std::string& title) const;

  // Whether a document's hits are just its k nearest among those that it may be paired with.
  bool is_plain() const {
    return offset == 0 && !distinct && !recency && !expand && unlike.empty();
  }

  // Of a hit, after its age has lowered it.
  double least_ranked() const { return recency ? std::numeric_limits<double>::min() : least_value; }

  Scoring scoring;
  size_t k = 0;            // at most the number of documents, as is `offset`
  double least_value = 0;  // of the plain similarity
  std::shared_ptr<const Selection> selection;
  std::shared_ptr<const Selection> scope;  // null if there is none

  struct Distinct {
    const TermWeights* weights;
    double least_cosine;  // of a copy
  };
  std::optional<Distinct> distinct;
  std::shared_ptr<const SameValue> same;
  std::optional<Recency> recency;
  bool expand = false;
  size_t offset = 0;
  std::vector<DocRef> unlike;              // sorted
  std::shared_ptr<const Shadows> shadows;  // or null; they are no longer eligible
};

// Of a document in a query.
absl::Status CheckWeight(double weight, Scoring scoring);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_CRITERIA_H_
