#ifndef DOCSIM_INDEX_WRITE_RETIRE_FIELDS_H_
#define DOCSIM_INDEX_WRITE_RETIRE_FIELDS_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "index/write/file_ids.h"
#include "index/write/segment_set.h"
#include "storage/changes.h"
#include "storage/database.h"

namespace docsim {

// Records the fields of the documents that `segments` is removing, which conditions may go on
// naming. Their files are forgotten.
absl::StatusOr<storage::Changes> RetireFields(SegmentSet& segments, uint64_t identity,
                                              FileIds& files);

// All that `database` has recorded, for a commit that replaces its state.
absl::StatusOr<storage::Changes> LoadRetiredFields(const storage::Database& database);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_RETIRE_FIELDS_H_
