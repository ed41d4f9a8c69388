#ifndef DOCSIM_INDEX_WRITE_STATISTICS_UPDATE_H_
#define DOCSIM_INDEX_WRITE_STATISTICS_UPDATE_H_

#include <cstdint>
#include <span>

#include "absl/status/statusor.h"
#include "base/ids.h"
#include "index/format/keys.h"
#include "index/write/frequency_editor.h"
#include "index/write/segment_set.h"
#include "proto/index.pb.h"
#include "storage/changes.h"
#include "storage/database.h"

namespace docsim {

// What a transaction's added and removed documents make of the counts, frequencies and norms.
// Additions are counted as their lists are written, and removals from the stored vectors.
class StatisticsUpdate {
 public:
  // Updates the counts of `commit`, which must be the base's. `segments` must be flushed, and must
  // outlive the result.
  static absl::StatusOr<StatisticsUpdate> Of(const storage::Database* base, SegmentSet& segments,
                                             uint32_t term_limit, proto::Commit& commit);

  uint64_t new_empty() const { return new_empty_; }  // of the documents that were added
  const FrequencyEditor& frequencies() const { return frequencies_; }
  std::span<const TermId> retired() const { return outcome_.retired; }

  // The pages of norms that change, for the segments as they are now.
  absl::StatusOr<storage::Changes> Norms(const proto::Commit& commit, int threads) const;

 private:
  StatisticsUpdate(const storage::Database* base, const SegmentSet& segments, uint32_t term_limit)
      : base_(base), segments_(&segments), frequencies_(base, term_limit) {}

  absl::Status Count(const SegmentEntry& entry, SegmentSet& segments, proto::Commit& commit);

  const storage::Database* base_;
  const SegmentSet* segments_;
  FrequencyEditor frequencies_;
  FrequencyEditor::Outcome outcome_;
  uint64_t new_empty_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_STATISTICS_UPDATE_H_
