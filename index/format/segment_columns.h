#ifndef DOCSIM_INDEX_FORMAT_SEGMENT_COLUMNS_H_
#define DOCSIM_INDEX_FORMAT_SEGMENT_COLUMNS_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "index/format/doc_set.h"
#include "index/format/key_uses.h"
#include "index/format/keys.h"
#include "index/format/segment_reader.h"
#include "index/text/term_vector.h"
#include "storage/table_writer.h"

namespace docsim {

// Without letter case, and with single spaces between its words.
std::string PlainTitle(std::string_view title);

// Of the PlainTitle; 0 for none.
uint32_t HashTitle(std::optional<std::string_view> title);

// What SegmentPart::kLogSquares holds for a document.
float LogSquare(SparseVector vector);

// The parts of a segment that hold one number for each document.
struct SegmentColumns {
  void Append(SparseVector vector, const Document& document);
  void Append(const SegmentColumns& other);

  // The parts before the directory, and those after it.
  absl::Status Write(SegmentId segment, storage::TableWriter& table) const;
  absl::Status WriteLast(SegmentId segment, storage::TableWriter& table) const;
  // Whether the segment holds just what those would put there.
  absl::StatusOr<bool> AreStoredIn(const SegmentReader& reader) const;

  DocSet WithoutTerms() const;

  std::vector<float> count_squares;
  std::vector<float> log_squares;
  std::vector<float> term_counts;
  std::vector<uint32_t> title_hashes;
  std::vector<uint32_t> sizes;
  KeyUses key_uses;  // for the directory
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_SEGMENT_COLUMNS_H_
