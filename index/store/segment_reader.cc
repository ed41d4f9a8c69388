#include "index/store/segment_reader.h"

#include "index/store/vector_page.h"

namespace docsim {

PageSource StoredPages(const storage::Database& database, SegmentId segment) {
  return [&database, segment](SegmentPart part, uint32_t page, storage::Message& message) {
    return database.Get(storage::SegmentKey(segment, part, page), message);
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

absl::StatusOr<Lists> SegmentReader::LoadLists(uint32_t page) const {
  proto::ListPage stored;
  RETURN_IF_ERROR(source_(SegmentPart::kLists, page, stored));
  return Lists::Decode(stored);
}

absl::Status SegmentReader::TurnTo(LastPage<Strings>& last, SegmentPart part, uint32_t page) const {
  return last.TurnTo(page, [&] { return LoadStrings(part, page); });
}

absl::StatusOr<Names> SegmentReader::ReadNames(DocNumber document) {
  const auto place = PagePlace::Of(directory_->names(), document);
  RETURN_IF_ERROR(TurnTo(names_, SegmentPart::kNames, place.page));
  return Names::At(names_.page, place.offset);
}

absl::StatusOr<std::string_view> SegmentReader::ReadText(DocNumber document) {
  const auto place = PagePlace::Of(directory_->texts(), document);
  RETURN_IF_ERROR(TurnTo(texts_, SegmentPart::kTexts, place.page));
  return texts_.page[place.offset].value_or("");
}

absl::StatusOr<std::vector<Field>> SegmentReader::ReadFields(DocNumber document) {
  const auto place = PagePlace::Of(directory_->fields(), document);
  RETURN_IF_ERROR(TurnTo(fields_, SegmentPart::kFields, place.page));
  std::vector<Field> fields;
  const std::optional<std::string_view> bytes = fields_.page[place.offset];
  if (!bytes) return fields;
  proto::Fields stored;
  if (!stored.ParseFromArray(bytes->data(), static_cast<int>(bytes->size()))) {
    return storage::Damaged("a document's fields do not parse");
  }
  fields.reserve(stored.fields_size());
  for (proto::Fields::Field& field : *stored.mutable_fields()) {
    fields.push_back(
        {std::move(*field.mutable_key()), std::move(*field.mutable_value()), field.is_json()});
  }
  return fields;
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
  ASSIGN_OR_RETURN(result.fields, ReadFields(document));
  return result;
}

absl::StatusOr<SparseVector> SegmentReader::ReadVector(DocNumber document) {
  const auto place = PagePlace::Of(directory_->vectors(), document);
  RETURN_IF_ERROR(vectors_.TurnTo(place.page, [&] { return LoadVectors(place.page); }));
  return vectors_.page[place.offset];
}

absl::StatusOr<List> SegmentReader::ReadList(TermId term) {
  if (directory_->lists().empty()) return List();
  const uint32_t page = PagePlace::Of(directory_->lists(), term).page;
  RETURN_IF_ERROR(lists_.TurnTo(page, [&] { return LoadLists(page); }));
  const std::optional<size_t> found = lists_.page.Find(term);
  return found ? lists_.page[*found] : List();
}

absl::Status SegmentReader::ForEachList(absl::FunctionRef<void(TermId, const List&)> visit) {
  for (int page = 0; page < directory_->lists_size(); ++page) {
    ASSIGN_OR_RETURN(const Lists lists, LoadLists(page));
    for (size_t i = 0; i < lists.size(); ++i) visit(lists.term(i), lists[i]);
  }
  return absl::OkStatus();
}

}  // namespace docsim
