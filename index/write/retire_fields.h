#ifndef DOCSIM_INDEX_WRITE_RETIRE_FIELDS_H_
#define DOCSIM_INDEX_WRITE_RETIRE_FIELDS_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "index/write/segment_set.h"
#include "storage/changes.h"

namespace docsim {

// Records the fields of the documents that `segments` is removing, which conditions may go on
// naming.
absl::StatusOr<storage::Changes> RetireFields(SegmentSet& segments, uint64_t identity);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_RETIRE_FIELDS_H_
