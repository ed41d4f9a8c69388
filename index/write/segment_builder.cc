#include "index/write/segment_builder.h"

#include <algorithm>

namespace docsim {
namespace {

// Small enough to stay in the processor's cache from parsing to compression.
constexpr size_t kBatchBytes = 256 << 10;

}  // namespace

Outline Outline::Of(Document document) {
  const absl::uint128 text = Hash128(std::exchange(document.text, {}));
  return {std::move(document), text};
}

SegmentBuilder::SegmentBuilder(storage::WriteSession& session, Vocabulary& vocabulary,
                               TaskPool& pool)
    : session_(session),
      vocabulary_(vocabulary),
      pool_(pool),
      table_(session.NewSegmentTable()),
      directory_(std::make_shared<proto::SegmentDirectory>()),
      reader_(
          [this](SegmentPart part, uint32_t page, storage::Message& message) {
            const auto index = std::ranges::find(kDocumentParts, part) - kDocumentParts.begin();
            const std::string_view bytes = pages_[index][page];
            return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))
                       ? absl::OkStatus()
                       : absl::InternalError("a new page does not parse");
          },
          directory_) {
  entry_.set_id(storage::RandomId());
}

SegmentBuilder::~SegmentBuilder() {
  for (const Submitted& submitted : submitted_) {
    if (submitted.done.valid()) submitted.done.wait();
  }
}

absl::StatusOr<DocNumber> SegmentBuilder::Add(Document document,
                                              std::optional<SparseVector> vector) {
  const bool with_vectors = open_->vectors.size() > 0;
  if (open_bytes_ >= kBatchBytes || (open_bytes_ > 0 && with_vectors != vector.has_value())) {
    Submit();
    RETURN_IF_ERROR(Collect(/*wait=*/false));
  }
  const size_t bytes = SizeOf(document);
  open_bytes_ += bytes;
  open_->documents.push_back(std::move(document));
  if (vector) open_->vectors.Append(*vector);
  entry_.set_bytes(entry_.bytes() + bytes);
  entry_.set_size(entry_.size() + 1);
  return entry_.size() - 1;
}

void SegmentBuilder::Submit() {
  // Nothing may throw between the start of the task and the keeping of its future.
  Batch* batch = open_.get();
  submitted_.push_back({std::exchange(open_, std::make_unique<Batch>())});
  submitted_.back().done = pool_.Submit([this, batch] { return batch->Encode(vocabulary_); });
  open_bytes_ = 0;
}

absl::Status SegmentBuilder::Collect(bool wait) {
  while (!submitted_.empty() && (wait || submitted_.front().done.wait_for(std::chrono::seconds(
                                             0)) == std::future_status::ready)) {
    Submitted first = std::move(submitted_.front());
    submitted_.pop_front();
    RETURN_IF_ERROR(first.done.get());
    Absorb(*first.batch);
  }
  return table_.status();
}

std::string SegmentBuilder::Key(SegmentPart part, uint32_t page) const {
  return storage::SegmentKey(SegmentId{entry_.id()}, part, page);
}

void SegmentBuilder::Absorb(const Batch& batch) {
  const std::array firsts = {directory_->mutable_texts(), directory_->mutable_fields(),
                             directory_->mutable_names(), directory_->mutable_vectors()};
  for (size_t part = 0; part < kDocumentParts.size(); ++part) {
    for (const Batch::Page& page : batch.pages[part]) {
      if (kDocumentParts[part] == SegmentPart::kTexts) {
        table_.PutSerialized(Key(SegmentPart::kTexts, firsts[part]->size()), page.message);
      } else {
        pages_[part].push_back(AsBytes(arena_.Copy<char>(page.message)));
      }
      firsts[part]->Add(text_hashes_.size() + page.first);
    }
  }
  text_hashes_.insert(text_hashes_.end(), batch.text_hashes.begin(), batch.text_hashes.end());
  columns_.Append(batch.columns);
  inverter_.Add(batch.vectors);
  entry_.set_postings(entry_.postings() + batch.vectors.terms.size());
}

absl::StatusOr<Outline> SegmentBuilder::Read(DocNumber number) {
  const size_t first_open = entry_.size() - open_->documents.size();
  if (number >= first_open) return Outline::Of(open_->documents[number - first_open]);
  if (number >= text_hashes_.size()) RETURN_IF_ERROR(Collect(/*wait=*/true));
  ASSIGN_OR_RETURN(Document document, reader_.ReadWithoutText(number));
  return Outline{std::move(document), text_hashes_[number]};
}

absl::StatusOr<SparseVector> SegmentBuilder::ReadVector(DocNumber number) {
  const size_t first_open = entry_.size() - open_->documents.size();
  if (number >= first_open) return open_->vectors[number - first_open];
  if (number >= text_hashes_.size()) RETURN_IF_ERROR(Collect(/*wait=*/true));
  return reader_.ReadVector(number);
}

absl::Status SegmentBuilder::Finish() {
  RETURN_IF_ERROR(open_->Encode(vocabulary_));
  RETURN_IF_ERROR(Collect(/*wait=*/true));
  Absorb(*open_);
  return absl::OkStatus();
}

absl::Status SegmentBuilder::Stage() {
  for (size_t part = 0; part < kDocumentParts.size(); ++part) {
    for (uint32_t page = 0; page < pages_[part].size(); ++page) {
      table_.PutSerialized(Key(kDocumentParts[part], page), pages_[part][page]);
    }
  }
  proto::ListPage page;
  inverter_.Invert(vocabulary_.next_term(), [&](const Lists& lists) {
    lists.Encode(page);
    table_.Put(Key(SegmentPart::kLists, directory_->lists_size()), page);
    directory_->add_lists(lists.term(0));
  });
  table_.Put(Key(SegmentPart::kCountSquares), EncodeColumn<float>(columns_.count_squares));
  table_.Put(Key(SegmentPart::kTermCounts), EncodeColumn<float>(columns_.term_counts));
  table_.Put(Key(SegmentPart::kTitleHashes), EncodeColumn<uint32_t>(columns_.title_hashes));
  table_.Put(Key(SegmentPart::kEmpty), EncodeColumn(columns_.Empty().words()));
  table_.Put(Key(SegmentPart::kSizes), EncodeColumn<uint32_t>(columns_.sizes));
  table_.Put(Key(SegmentPart::kDirectory), *directory_);
  return session_.Stage(std::move(table_));
}

}  // namespace docsim
