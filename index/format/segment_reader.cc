#include "index/format/segment_reader.h"

#include "index/format/vector_page.h"
#include "storage/errors.h"

namespace docsim {

absl::Status NotOnItsPage() { return storage::Damaged("a page lacks one of its documents"); }

PageSource StoredPages(const storage::Database& database, SegmentId segment) {
  return [&database, segment](SegmentPart part, uint32_t page, storage::ProtoMessage& message) {
    return database.Get(SegmentKey(segment, part, page), message);
  };
}

absl::StatusOr<SegmentReader> SegmentReader::Open(const storage::Database& database,
                                                  SegmentId segment) {
  PageSource source = StoredPages(database, segment);
  auto directory = std::make_shared<proto::SegmentDirectory>();
  RETURN_IF_ERROR(source(SegmentPart::kDirectory, 0, *directory));
  return SegmentReader(std::move(source), std::move(directory));
}

absl::StatusOr<Strings> SegmentReader::LoadStrings(SegmentPart part, uint32_t page) const {
  proto::StringPage stored;
  RETURN_IF_ERROR(source_(part, page, stored));
  return Strings::Decode(std::move(stored));
}

absl::StatusOr<Vectors> SegmentReader::LoadVectors(uint32_t page) const {
  proto::VectorPage stored;
  RETURN_IF_ERROR(source_(SegmentPart::kVectors, page, stored));
  return DecodeVectors(std::move(stored));
}

absl::StatusOr<PostingLists> SegmentReader::LoadLists(uint32_t page) const {
  proto::ListPage stored;
  RETURN_IF_ERROR(source_(SegmentPart::kLists, page, stored));
  return PostingLists::Decode(stored);
}

absl::StatusOr<DocSet> SegmentReader::LoadWithoutTerms() const {
  ASSIGN_OR_RETURN(std::vector<uint64_t> words, LoadColumn<uint64_t>(SegmentPart::kEmpty));
  return DocSet(std::move(words));
}

absl::Status SegmentReader::TurnTo(LastPage<Strings>& last, SegmentPart part, uint32_t page) const {
  return last.TurnTo(page, [&] { return LoadStrings(part, page); });
}

absl::StatusOr<Names> SegmentReader::ReadNames(DocNumber document) {
  const auto place = PagePlace::Of(directory_->names(), document);
  RETURN_IF_ERROR(TurnTo(names_, SegmentPart::kNames, place.page));
  if (place.offset >= names_.page.size() / Names::kStrings) return NotOnItsPage();
  return Names::At(names_.page, place.offset);
}

absl::StatusOr<std::string_view> SegmentReader::ReadText(DocNumber document) {
  const auto place = PagePlace::Of(directory_->texts(), document);
  RETURN_IF_ERROR(TurnTo(texts_, SegmentPart::kTexts, place.page));
  if (place.offset >= texts_.page.size()) return NotOnItsPage();
  return texts_.page[place.offset].value_or("");
}

absl::Status SegmentReader::ReadFields(DocNumber document, Document& out) {
  const auto place = PagePlace::Of(directory_->fields(), document);
  RETURN_IF_ERROR(TurnTo(fields_, SegmentPart::kFields, place.page));
  if (place.offset >= fields_.page.size()) return NotOnItsPage();
  return DecodeFields(fields_.page[place.offset], out);
}

absl::StatusOr<Document> SegmentReader::ReadDocument(DocNumber document) {
  ASSIGN_OR_RETURN(Document result, ReadWithoutText(document));
  ASSIGN_OR_RETURN(result.text, ReadText(document));
  return result;
}

absl::StatusOr<Document> SegmentReader::ReadWithoutText(DocNumber document) {
  Document result;
  ASSIGN_OR_RETURN(const Names names, ReadNames(document));
  result.id = names.id;
  result.title = names.title;
  result.label = names.label;
  RETURN_IF_ERROR(ReadFields(document, result));
  return result;
}

absl::StatusOr<SparseVector> SegmentReader::ReadVector(DocNumber document) {
  const auto place = PagePlace::Of(directory_->vectors(), document);
  RETURN_IF_ERROR(vectors_.TurnTo(place.page, [&] { return LoadVectors(place.page); }));
  if (place.offset >= vectors_.page.size()) return NotOnItsPage();
  return vectors_.page[place.offset];
}

absl::StatusOr<PostingList> SegmentReader::ReadList(TermId term) {
  if (directory_->lists().empty()) return PostingList();
  const uint32_t page = PagePlace::Of(directory_->lists(), term).page;
  RETURN_IF_ERROR(lists_.TurnTo(page, [&] { return LoadLists(page); }));
  const std::optional<size_t> found = lists_.page.Find(term);
  return found ? lists_.page[*found] : PostingList();
}

absl::Status SegmentReader::ForEachList(
    absl::FunctionRef<absl::Status(TermId, const PostingList&)> visit) {
  for (int page = 0; page < directory_->lists_size(); ++page) {
    ASSIGN_OR_RETURN(const PostingLists lists, LoadLists(page));
    for (size_t i = 0; i < lists.size(); ++i) RETURN_IF_ERROR(visit(lists.term(i), lists[i]));
  }
  return absl::OkStatus();
}

}  // namespace docsim
