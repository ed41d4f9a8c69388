#ifndef DOCSIM_INDEX_FORMAT_ARRIVALS_H_
#define DOCSIM_INDEX_FORMAT_ARRIVALS_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "index/format/keys.h"
#include "index/format/segment_reader.h"
#include "proto/index.pb.h"

namespace docsim {

// A document's arrival is its place in the order of first addition. It stays when the document is
// changed or moved. In the first format, the stored order stands for it.

// The arrival of the next new document.
uint64_t NextArrival(const proto::Commit& commit);

// The commit's segments, each with its first arrival, whatever the format.
std::vector<SegmentEntry> EntriesWithArrivals(const proto::Commit& commit);

// Of each document of a segment. `entry` is one of the above.
absl::StatusOr<std::vector<uint64_t>> LoadArrivals(const SegmentReader& reader,
                                                   const SegmentEntry& entry);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_ARRIVALS_H_
