#ifndef DOCSIM_INDEX_WRITE_BATCH_H_
#define DOCSIM_INDEX_WRITE_BATCH_H_

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/status.h"
#include "docsim/document.h"
#include "index/format/keys.h"
#include "index/format/segment_columns.h"
#include "index/format/string_page.h"
#include "index/text/term_vector.h"
#include "index/write/vocabulary.h"

namespace docsim {

// The parts of a segment that are paged by document, in their stored order.
inline constexpr std::array kDocumentParts = {SegmentPart::kTexts, SegmentPart::kFields,
                                              SegmentPart::kNames, SegmentPart::kVectors};

// A run of documents of one segment, which a thread turns into pages.
struct Batch {
  struct Page {
    uint32_t first = 0;  // within the batch
    std::string message;
  };

  // Analyses the documents unless they came with vectors, and replaces them by the members below.
  absl::Status Encode(Vocabulary& vocabulary, Strings::Packing text_packing);

  std::vector<Document> documents;
  Vectors vectors;  // before Encode: of every document, or of none

  std::array<std::vector<Page>, kDocumentParts.size()> pages;
  SegmentColumns columns;
  std::vector<absl::uint128> text_hashes;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_BATCH_H_
