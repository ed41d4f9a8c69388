#ifndef DOCSIM_INDEX_FORMAT_SEGMENT_READER_H_
#define DOCSIM_INDEX_FORMAT_SEGMENT_READER_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/ids.h"
#include "base/last_at_most.h"
#include "docsim/document.h"
#include "docsim/status_macros.h"
#include "index/format/column.h"
#include "index/format/doc_set.h"
#include "index/format/document_pages.h"
#include "index/format/keys.h"
#include "index/format/posting_page.h"
#include "index/format/string_page.h"
#include "index/text/term_vector.h"
#include "proto/index.pb.h"
#include "storage/database.h"
#include "storage/disk.h"

namespace docsim {

// Where a document, or a term's list, is.
struct PagePlace {
  uint32_t page = 0;
  uint32_t offset = 0;

  static PagePlace Of(const google::protobuf::RepeatedField<uint32_t>& firsts, uint32_t item) {
    if (firsts.empty()) return {0, item};  // damage, which the reading of the page shows
    const auto page = static_cast<uint32_t>(
        LastAtMost<uint32_t>({firsts.data(), static_cast<size_t>(firsts.size())}, item));
    return {page, item - firsts.data()[page]};
  }
};

// The error for a page that is shorter than the directory says.
absl::Status NotOnItsPage();

using PageSource = std::function<absl::Status(SegmentPart, uint32_t page, storage::ProtoMessage&)>;

// `database` must outlive the source.
PageSource StoredPages(const storage::Database& database, SegmentId segment);

// Reads one segment. It remembers the last page of each part, so reading in order is cheap, and a
// view that it returns lasts until the next read of that part. For one thread at a time.
class SegmentReader {
 public:
  static absl::StatusOr<SegmentReader> Open(const storage::Database& database, SegmentId segment);

  SegmentReader(PageSource source, std::shared_ptr<const proto::SegmentDirectory> directory)
      : source_(std::move(source)), directory_(std::move(directory)) {}

  absl::StatusOr<Document> ReadDocument(DocNumber document);
  absl::StatusOr<Document> ReadWithoutText(DocNumber document);
  absl::StatusOr<Names> ReadNames(DocNumber document);
  absl::StatusOr<std::string_view> ReadText(DocNumber document);
  absl::Status ReadFields(DocNumber document, Document& out);
  absl::StatusOr<SparseVector> ReadVector(DocNumber document);

  // Empty if no document of the segment holds the term.
  absl::StatusOr<PostingList> ReadList(TermId term);
  absl::Status ForEachList(absl::FunctionRef<absl::Status(TermId, const PostingList&)> visit);

  absl::Status LoadPage(SegmentPart part, uint32_t page, storage::ProtoMessage& message) const {
    return source_(part, page, message);
  }
  absl::StatusOr<Strings> LoadStrings(SegmentPart part, uint32_t page) const;
  absl::StatusOr<Vectors> LoadVectors(uint32_t page) const;
  absl::StatusOr<PostingLists> LoadLists(uint32_t page) const;

  template <typename T>
  absl::StatusOr<std::vector<T>> LoadColumn(SegmentPart part) const {
    proto::Column column;
    RETURN_IF_ERROR(source_(part, 0, column));
    return FromBytes<T>(column.values());
  }

  absl::StatusOr<DocSet> LoadWithoutTerms() const;  // the documents without terms

  const std::shared_ptr<const proto::SegmentDirectory>& directory() const { return directory_; }

 private:
  template <typename Page>
  struct LastPage {
    std::optional<uint32_t> number;
    Page page;

    template <typename Load>
    absl::Status TurnTo(uint32_t wanted, Load load) {
      if (number == wanted) return absl::OkStatus();
      ASSIGN_OR_RETURN(page, load());
      number = wanted;
      return absl::OkStatus();
    }
  };

  absl::Status TurnTo(LastPage<Strings>& last, SegmentPart part, uint32_t page) const;

  PageSource source_;
  std::shared_ptr<const proto::SegmentDirectory> directory_;
  LastPage<Strings> fields_;
  LastPage<Strings> names_;
  LastPage<Strings> texts_;
  LastPage<Vectors> vectors_;
  LastPage<PostingLists> lists_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_SEGMENT_READER_H_
