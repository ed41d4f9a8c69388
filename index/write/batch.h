#ifndef DOCSIM_INDEX_WRITE_BATCH_H_
#define DOCSIM_INDEX_WRITE_BATCH_H_

#include <array>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "docsim/document.h"
#include "index/store/types.h"
#include "index/text/hash.h"
#include "index/write/vocabulary.h"

namespace docsim {

// The parts of a segment that are paged by document, in their stored order.
inline constexpr std::array kDocumentParts = {SegmentPart::kTexts, SegmentPart::kFields,
                                              SegmentPart::kNames, SegmentPart::kVectors};

// What a segment keeps in columns, for consecutive documents.
struct DocumentColumns {
  std::vector<float> count_squares;
  std::vector<float> term_counts;
  std::vector<uint32_t> title_hashes;
  std::vector<uint32_t> sizes;

  void Append(SparseVector vector, const Document& document);
  void Append(const DocumentColumns& other);
  DocSet Empty() const;
};

// A run of documents of one segment, which a thread turns into pages.
struct Batch {
  struct Page {
    uint32_t first = 0;  // within the batch
    std::string message;
  };

  // Analyses the documents unless they came with vectors, and replaces them by the members below.
  absl::Status Encode(Vocabulary& vocabulary);

  std::vector<Document> documents;
  Vectors vectors;  // before Encode: of every document, or of none

  std::array<std::vector<Page>, kDocumentParts.size()> pages;
  DocumentColumns columns;
  std::vector<absl::uint128> text_hashes;
};

size_t SizeOf(const Document& document);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_BATCH_H_
