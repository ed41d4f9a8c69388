#ifndef DOCSIM_INDEX_WRITE_RECOUNT_H_
#define DOCSIM_INDEX_WRITE_RECOUNT_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "index/write/frequency_editor.h"
#include "index/write/segment_set.h"
#include "storage/changes.h"

namespace docsim {

// What a transaction's added and removed documents make of the counts, frequencies and lengths. It
// counts from what is stored, so a removal undoes exactly what the addition did.
class Recount {
 public:
  // Updates the counts of `commit`, which must be the base's. `segments` must be flushed, and must
  // outlive the result.
  static absl::StatusOr<Recount> Of(const storage::Database* base, const SegmentSet& segments,
                                    TermId term_limit, proto::Commit& commit);

  uint64_t new_empty() const { return new_empty_; }  // of the documents that were added
  const FrequencyEditor& frequencies() const { return frequencies_; }
  std::span<const TermId> ended() const { return outcome_.ended; }

  // The pages of lengths that change, for the segments as they are now.
  absl::StatusOr<storage::Changes> Lengths(const proto::Commit& commit, int threads) const;

 private:
  Recount(const storage::Database* base, const SegmentSet& segments, TermId term_limit)
      : base_(base), segments_(&segments), frequencies_(base, term_limit) {}

  absl::Status Count(const SegmentEntry& entry, proto::Commit& commit);

  const storage::Database* base_;
  const SegmentSet* segments_;
  FrequencyEditor frequencies_;
  FrequencyEditor::Outcome outcome_;
  uint64_t new_empty_ = 0;
};

// Records the keys of the documents that `segments` is removing, which conditions may go on naming.
absl::StatusOr<storage::Changes> RetireKeys(const SegmentSet& segments, uint64_t identity);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_RECOUNT_H_
