#ifndef DOCSIM_INDEX_FORMAT_SEGMENT_STATE_H_
#define DOCSIM_INDEX_FORMAT_SEGMENT_STATE_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "index/format/doc_set.h"
#include "index/format/keys.h"
#include "proto/index.pb.h"
#include "storage/database.h"

// What later commits change of a segment: which documents are removed, and their TF-IDF norms.

namespace docsim {

absl::StatusOr<DocSet> LoadRemoved(const storage::Database& database, const SegmentEntry& segment);
DocSet DecodeRemoved(const proto::Column& stored);
std::string EncodeRemoved(const DocSet& removed);

inline constexpr uint32_t kNormsPerPage = 1024;

// One page of squared norms, or those of the whole segment. They are computed under the reference N
// and df (scoring/idf.h), and rounded down.
absl::StatusOr<std::vector<float>> LoadSquaredNorms(const storage::Database& database,
                                                    SegmentId segment, NormKind kind,
                                                    uint32_t page);
absl::StatusOr<std::vector<float>> LoadSquaredNorms(const storage::Database& database,
                                                    const SegmentEntry& segment, NormKind kind);
std::string EncodeSquaredNorms(std::span<const double> page);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_SEGMENT_STATE_H_
