#ifndef DOCSIM_INDEX_WRITE_NORMS_H_
#define DOCSIM_INDEX_WRITE_NORMS_H_

#include <cstdint>
#include <span>

#include "absl/status/statusor.h"
#include "index/format/keys.h"
#include "index/format/segment_reader.h"
#include "index/write/frequency_editor.h"
#include "storage/changes.h"
#include "storage/database.h"

namespace docsim {

// Each of these returns pages of squared TF-IDF norms.

// Every norm of a segment, from its lists.
absl::StatusOr<storage::Changes> ComputeNorms(const SegmentEntry& entry, SegmentReader& reader,
                                              const FrequencyEditor& frequencies,
                                              uint64_t reference_documents);

// The stored norms of only those documents that hold a repaired term.
absl::StatusOr<storage::Changes> RepairNorms(const SegmentEntry& entry, SegmentReader& reader,
                                             const storage::Database& database,
                                             std::span<const Repair> repairs);

storage::Changes DeleteNorms(const SegmentEntry& entry);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_NORMS_H_
