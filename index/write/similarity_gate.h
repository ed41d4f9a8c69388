#ifndef DOCSIM_INDEX_WRITE_SIMILARITY_GATE_H_
#define DOCSIM_INDEX_WRITE_SIMILARITY_GATE_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "index/search/matcher.h"
#include "index/write/segment_set.h"

namespace docsim {

// Finds the document closest to a new one by cosine, under the statistics of the last commit: among
// the stored ones with the kernel, and among this transaction's own with a small prefix index.
class SimilarityGate {
 public:
  struct Twin {
    std::string id;
    double score = 0;
  };

  // `base` is null for a new index. Both it and `segments` must outlive the gate.
  SimilarityGate(const CommitView* base, Weighting weighting, SegmentSet& segments);

  // The best at `min_score` or above, other than `own` and what the transaction removed.
  absl::StatusOr<std::optional<Twin>> Closest(SparseVector vector, double min_score,
                                              std::optional<Location> own);

  // Notes a document that the transaction added.
  absl::Status Admit(SparseVector vector, Location location);

 private:
  struct Posting {
    uint32_t document;
    float share;  // of its squared length
  };
  struct Admitted {
    Location location;
    float needed = 0;  // the share that a close document has in common with its indexed terms
    float matched = 0;
  };

  const IdfTable& idf() const { return base_ != nullptr ? base_->idf() : no_idf_; }
  absl::Status IndexAll(double min_score);
  absl::Status Index(SparseVector vector, uint32_t document);
  std::vector<Location> Candidates(SparseVector vector);

  const CommitView* base_;
  IdfTable no_idf_{nullptr};
  Scoring scoring_;
  SegmentSet& segments_;
  Scorer scorer_;

  double indexed_for_ = 2;  // the index serves this score and higher ones
  std::vector<Admitted> admitted_;
  absl::flat_hash_map<TermId, uint32_t> frequencies_;
  absl::flat_hash_map<TermId, std::vector<Posting>> lists_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_SIMILARITY_GATE_H_
