#ifndef DOCSIM_INDEX_WRITE_LENGTH_EDITOR_H_
#define DOCSIM_INDEX_WRITE_LENGTH_EDITOR_H_

#include <map>
#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "index/store/segment_reader.h"
#include "index/write/frequency_editor.h"
#include "index/write/segment_policy.h"

namespace docsim {

// Serialised pages of squared TF-IDF lengths by key; nullopt for a page to delete.
using LengthChanges = std::map<std::string, std::optional<std::string>>;

// Every length of a segment, from its lists.
absl::StatusOr<LengthChanges> ComputeLengths(const SegmentEntry& entry, SegmentReader& reader,
                                             const FrequencyEditor& frequencies,
                                             uint64_t reference_documents);

// The stored lengths of only those documents that hold a repaired term.
absl::StatusOr<LengthChanges> RepairLengths(const SegmentEntry& entry, SegmentReader& reader,
                                            const storage::Database& database,
                                            std::span<const Repair> repairs);

LengthChanges DeleteLengths(const SegmentEntry& entry);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_LENGTH_EDITOR_H_
