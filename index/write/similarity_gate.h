#ifndef DOCSIM_INDEX_WRITE_SIMILARITY_GATE_H_
#define DOCSIM_INDEX_WRITE_SIMILARITY_GATE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "base/ids.h"
#include "docsim/settings.h"
#include "index/format/locations.h"
#include "index/scoring/scorer.h"
#include "index/scoring/scoring.h"
#include "index/scoring/weighted_vector.h"
#include "index/search/context.h"
#include "index/text/term_vector.h"
#include "index/write/running_idf.h"
#include "index/write/segment_set.h"

namespace docsim {

// Finds the document closest to a new one by cosine, as if all that came before had been committed
// and it had just been added: among the stored ones with the kernel, and among the transaction's
// own in lists that it keeps. So it does not matter where commits fall.
class SimilarityGate {
 public:
  struct Neighbor {
    std::string id;
    double score = 0;
  };

  // `base` is null for a new index. Both it and `segments` must outlive the gate.
  SimilarityGate(const SearchContext* base, Preset preset, SegmentSet& segments);

  uint64_t documents() const { return idf_.documents(); }

  // The best at `min_score` or above.
  absl::StatusOr<std::optional<Neighbor>> Closest(SparseVector vector, double min_score);

  // Each document that the transaction adds or removes must be noted.
  absl::Status NoteAdded(SparseVector vector, Location location);
  absl::Status NoteRemoved(Location location);

 private:
  // One call of Closest.
  struct Search {
    WeightedVector query;
    double least = 0;
    std::optional<Neighbor> best;

    double threshold() const { return best ? best->score : least; }
    void Offer(std::string_view id, double score);
  };

  absl::Status SearchStored(Search& search);
  absl::Status SearchAdded(Search& search);
  std::vector<uint32_t> AddedCandidates(Search& search);

  const SearchContext* base_;
  Scoring scoring_;
  SegmentSet& segments_;
  RunningIdf idf_;
  Scorer scorer_;

  // Of the documents that the transaction added.
  Vectors vectors_;
  std::vector<Location> locations_;
  std::vector<double> shared_;  // scratch; 0 between searches
  HashMap<TermId, std::vector<uint32_t>> lists_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_SIMILARITY_GATE_H_
