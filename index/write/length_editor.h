#ifndef DOCSIM_INDEX_WRITE_LENGTH_EDITOR_H_
#define DOCSIM_INDEX_WRITE_LENGTH_EDITOR_H_

#include <span>

#include "absl/status/statusor.h"
#include "index/store/segment_reader.h"
#include "index/write/frequency_editor.h"
#include "index/write/segment_policy.h"

namespace docsim {

// Each returns pages of squared TF-IDF lengths.

// Every length of a segment, from its lists.
absl::StatusOr<storage::Changes> ComputeLengths(const SegmentEntry& entry, SegmentReader& reader,
                                                const FrequencyEditor& frequencies,
                                                uint64_t reference_documents);

// The stored lengths of only those documents that hold a repaired term.
absl::StatusOr<storage::Changes> RepairLengths(const SegmentEntry& entry, SegmentReader& reader,
                                               const storage::Database& database,
                                               std::span<const Repair> repairs);

storage::Changes DeleteLengths(const SegmentEntry& entry);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_LENGTH_EDITOR_H_
