#include "index/format/segment_state.h"

#include <algorithm>
#include <cassert>
#include <string_view>

#include "base/round_down.h"
#include "docsim/status_macros.h"
#include "index/format/column.h"
#include "storage/errors.h"

namespace docsim {

absl::StatusOr<DocSet> LoadRemoved(const storage::Database& database, const SegmentEntry& segment) {
  if (segment.removed() == 0) return DocSet();
  proto::Column stored;
  RETURN_IF_ERROR(database.Get(RemovedKey(IdOf(segment)), stored));
  return DecodeRemoved(stored);
}

DocSet DecodeRemoved(const proto::Column& stored) {
  return DocSet(FromBytes<uint64_t>(stored.values()));
}

//   | documents 0 to 63 (8) | 64 to 127 (8) | ...      a Column of the words of a DocSet
std::string EncodeRemoved(const DocSet& removed) {
  return EncodeColumn(removed.words()).SerializeAsString();
}

absl::StatusOr<std::vector<float>> LoadSquaredNorms(const storage::Database& database,
                                                    SegmentId segment, NormKind kind,
                                                    uint32_t page) {
  proto::Column stored;
  RETURN_IF_ERROR(database.Get(NormKey(segment, kind, page), stored));
  return FromBytes<float>(stored.values());
}

absl::StatusOr<std::vector<float>> LoadSquaredNorms(const storage::Database& database,
                                                    const SegmentEntry& segment, NormKind kind) {
  std::vector<float> squares;
  squares.reserve(segment.size() + kNormsPerPage);  // a reader pads them
  proto::Column stored;
  RETURN_IF_ERROR(database.Scan(NormPrefix(IdOf(segment), kind), stored, [&](std::string_view) {
    AppendBytes(stored.values(), squares);
    return absl::OkStatus();
  }));
  if (squares.size() != segment.size()) return storage::Damaged("a segment's norms are missing");
  return squares;
}

//   | the page's first document (4) | its second (4) | ...      a Column of floats
std::string EncodeSquaredNorms(std::span<const double> page) {
  assert(page.size() <= kNormsPerPage);
  std::vector<float> rounded(page.size());
  std::ranges::transform(page, rounded.begin(), RoundDown);
  return EncodeColumn<float>(rounded).SerializeAsString();
}

}  // namespace docsim
