#include "index/write/segment_builder.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/hash.h"
#include "docsim/status_macros.h"
#include "index/format/column.h"
#include "index/format/document_pages.h"
#include "index/format/posting_page.h"
#include "storage/disk.h"

namespace docsim {
namespace {

// Small enough to stay in the processor's cache from parsing to compression.
constexpr size_t kBatchBytes = 256 << 10;

}  // namespace

DocumentDigest DocumentDigest::Of(Document document) {
  const absl::uint128 text = Hash128(std::exchange(document.text, {}));
  return {std::move(document), text};
}

SegmentBuilder::SegmentBuilder(storage::WriteSession& session, storage::TableWriter table,
                               Vocabulary& vocabulary, TaskPool& pool, bool is_tight,
                               size_t large_keys)
    : session_(session),
      vocabulary_(vocabulary),
      pool_(pool),
      table_(std::move(table)),
      directory_(std::make_shared<proto::SegmentDirectory>()),
      values_(large_keys),
      reader_(
          [this](SegmentPart part, uint32_t page, storage::ProtoMessage& message) {
            const auto index = std::ranges::find(kDocumentParts, part) - kDocumentParts.begin();
            const std::string_view bytes = pages_[index][page];
            return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))
                       ? absl::OkStatus()
                       : absl::InternalError("a new page does not parse");
          },
          directory_) {
  entry_.set_id(storage::RandomId());
  entry_.set_is_tight(is_tight);
}

SegmentBuilder::~SegmentBuilder() {
  for (const Submitted& submitted : submitted_) {
    if (submitted.done.valid()) submitted.done.wait();
  }
}

absl::StatusOr<DocNumber> SegmentBuilder::Add(Document document, std::optional<SparseVector> vector,
                                              uint64_t arrival) {
  const bool with_vectors = open_->vectors.size() > 0;
  if (open_bytes_ >= kBatchBytes || (open_bytes_ > 0 && with_vectors != vector.has_value())) {
    Submit();
    RETURN_IF_ERROR(Collect(/*wait=*/false));
  }
  const size_t bytes = SizeOf(document);
  open_bytes_ += bytes;
  values_.Append(document);
  open_->documents.push_back(std::move(document));
  if (vector) open_->vectors.Append(*vector);
  if (arrivals_.empty()) entry_.set_first_arrival(arrival);
  if (arrival != entry_.first_arrival() + arrivals_.size()) entry_.set_lists_arrivals(true);
  arrivals_.push_back(arrival);
  entry_.set_bytes(entry_.bytes() + bytes);
  entry_.set_size(entry_.size() + 1);
  return ToDocNumber(entry_.size() - 1);
}

void SegmentBuilder::Submit() {
  // Nothing may throw between the start of the task and the keeping of its future.
  Batch* batch = open_.get();
  submitted_.push_back({std::exchange(open_, std::make_unique<Batch>())});
  submitted_.back().done = pool_.Submit(
      [this, batch, packing = TextPacking()] { return batch->Encode(vocabulary_, packing); });
  open_bytes_ = 0;
}

absl::Status SegmentBuilder::Collect(bool wait) {
  while (!submitted_.empty() && (wait || submitted_.front().done.wait_for(std::chrono::seconds(
                                             0)) == std::future_status::ready)) {
    Submitted first = std::move(submitted_.front());
    submitted_.pop_front();
    RETURN_IF_ERROR(first.done.get());
    RETURN_IF_ERROR(Absorb(*first.batch));
  }
  return absl::OkStatus();
}

std::string SegmentBuilder::Key(SegmentPart part, uint32_t page) const {
  return SegmentKey(IdOf(entry_), part, page);
}

absl::Status SegmentBuilder::Absorb(const Batch& batch) {
  const std::array firsts = {directory_->mutable_texts(), directory_->mutable_fields(),
                             directory_->mutable_names(), directory_->mutable_vectors()};
  for (size_t part = 0; part < kDocumentParts.size(); ++part) {
    for (const Batch::Page& page : batch.pages[part]) {
      if (kDocumentParts[part] == SegmentPart::kTexts) {
        RETURN_IF_ERROR(
            table_.PutSerialized(Key(SegmentPart::kTexts, firsts[part]->size()), page.message));
      } else {
        pages_[part].push_back(AsBytes(arena_.Copy<char>(page.message)));
      }
      firsts[part]->Add(text_hashes_.size() + page.first);
    }
  }
  text_hashes_.append_range(batch.text_hashes);
  columns_.Append(batch.columns);
  inverter_.Add(batch.vectors);
  entry_.set_postings(entry_.postings() + batch.vectors.terms.size());
  return absl::OkStatus();
}

absl::StatusOr<DocumentDigest> SegmentBuilder::Read(DocNumber number) {
  const size_t first_open = entry_.size() - open_->documents.size();
  if (number >= first_open) return DocumentDigest::Of(open_->documents[number - first_open]);
  if (number >= text_hashes_.size()) RETURN_IF_ERROR(Collect(/*wait=*/true));
  ASSIGN_OR_RETURN(Document document, reader_.ReadWithoutText(number));
  return DocumentDigest{std::move(document), text_hashes_[number]};
}

absl::StatusOr<SparseVector> SegmentBuilder::ReadVector(DocNumber number) {
  const size_t first_open = entry_.size() - open_->documents.size();
  if (number >= first_open) return open_->vectors[number - first_open];
  if (number >= text_hashes_.size()) RETURN_IF_ERROR(Collect(/*wait=*/true));
  return reader_.ReadVector(number);
}

absl::Status SegmentBuilder::Finish() {
  RETURN_IF_ERROR(open_->Encode(vocabulary_, TextPacking()));
  RETURN_IF_ERROR(Collect(/*wait=*/true));
  return Absorb(*open_);
}

absl::Status SegmentBuilder::Stage(AddedFrequencies* frequencies) {
  for (size_t part = 0; part < kDocumentParts.size(); ++part) {
    for (uint32_t page = 0; page < pages_[part].size(); ++page) {
      RETURN_IF_ERROR(table_.PutSerialized(Key(kDocumentParts[part], page), pages_[part][page]));
    }
  }
  proto::ListPage page;
  RETURN_IF_ERROR(inverter_.Invert(vocabulary_.next_term(), [&](const PostingLists& lists) {
    if (frequencies != nullptr) frequencies->Count(lists);
    lists.Encode(page);
    directory_->add_lists(lists.term(0));
    return table_.Put(Key(SegmentPart::kLists, directory_->lists_size() - 1), page);
  }));
  RETURN_IF_ERROR(columns_.Write(IdOf(entry_), table_));
  columns_.key_uses.StoreIn(*directory_);
  values_.NameIn(*directory_);
  directory_->set_is_second_format(true);
  RETURN_IF_ERROR(table_.Put(Key(SegmentPart::kDirectory), *directory_));
  if (entry_.lists_arrivals()) {
    RETURN_IF_ERROR(table_.Put(Key(SegmentPart::kArrivals), EncodeColumn<uint64_t>(arrivals_)));
  }
  RETURN_IF_ERROR(columns_.WriteLast(IdOf(entry_), table_));
  RETURN_IF_ERROR(values_.Write(IdOf(entry_), table_));
  return session_.Stage(std::move(table_));
}

}  // namespace docsim
