#ifndef DOCSIM_INDEX_MAINTENANCE_SEGMENT_REMAINS_H_
#define DOCSIM_INDEX_MAINTENANCE_SEGMENT_REMAINS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "base/ids.h"
#include "docsim/document.h"
#include "index/format/keys.h"
#include "index/format/segment_reader.h"
#include "storage/disk.h"
#include "storage/file.h"
#include "storage/table_scan.h"

namespace docsim {

// The documents that can still be read from the table of one segment.
class SegmentRemains {
 public:
  // `table` must outlive this. A failure to read it only leaves less.
  SegmentRemains(const storage::File& table, SegmentId segment);
  SegmentRemains(const SegmentRemains&) = delete;

  // No document from this one on can be read.
  uint32_t size() const { return size_; }

  std::optional<std::string> Id(DocNumber number);
  // Nullopt if any part of it is lost.
  std::optional<Document> Read(DocNumber number);

 private:
  using Firsts = google::protobuf::RepeatedField<uint32_t>;

  absl::Status LoadPage(SegmentPart part, uint32_t page, storage::ProtoMessage& message) const;
  uint32_t CountDocuments(SegmentPart part, size_t strings_each, Firsts& firsts) const;

  const storage::File& table_;
  std::map<std::pair<SegmentPart, uint32_t>, storage::ValueExtent> pages_;
  std::optional<SegmentReader> reader_;
  uint32_t size_ = 0;
  uint32_t named_ = 0;  // documents whose names can be located
  uint32_t whole_ = 0;  // and those whose text and fields can be too
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_MAINTENANCE_SEGMENT_REMAINS_H_
