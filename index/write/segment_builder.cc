#include "index/write/segment_builder.h"

#include <algorithm>

#include "index/write/inverter.h"

namespace docsim {
namespace {

// Small enough to stay in the processor's cache from parsing to compression.
constexpr size_t kBatchBytes = 256 << 10;

}  // namespace

SegmentBuilder::SegmentBuilder(Vocabulary& vocabulary, TaskPool& pool)
    : vocabulary_(vocabulary),
      pool_(pool),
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
  for (const Submitted& submitted : submitted_) submitted.done.wait();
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
  Batch* batch = open_.get();
  submitted_.push_back({std::exchange(open_, std::make_unique<Batch>()),
                        pool_.Submit([this, batch] { return batch->Encode(vocabulary_); })});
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
  return absl::OkStatus();
}

void SegmentBuilder::Absorb(const Batch& batch) {
  const std::array firsts = {directory_->mutable_fields(), directory_->mutable_names(),
                             directory_->mutable_texts(), directory_->mutable_vectors()};
  for (size_t part = 0; part < kDocumentParts.size(); ++part) {
    size_t bytes = 0;
    for (const Batch::Page& page : batch.pages[part]) bytes += page.message.size();
    char* out = arena_.New<char>(bytes);
    for (const Batch::Page& page : batch.pages[part]) {
      firsts[part]->Add(vectors_.size() + page.first);
      out += pages_[part].emplace_back(out, page.message.copy(out, page.message.size())).size();
    }
  }
  columns_.Append(batch.columns);
  entry_.set_postings(entry_.postings() + batch.vectors.terms.size());
  const std::span<const TermId> terms = arena_.Copy<TermId>(batch.vectors.terms);
  const std::span<const uint32_t> counts = arena_.Copy<uint32_t>(batch.vectors.counts);
  for (size_t i = 0; i < batch.vectors.size(); ++i) {
    const size_t start = batch.vectors.starts[i];
    const size_t size = batch.vectors[i].size();
    vectors_.push_back({terms.subspan(start, size), counts.subspan(start, size)});
  }
}

absl::StatusOr<Document> SegmentBuilder::Read(DocNumber number) {
  const size_t first_open = entry_.size() - open_->documents.size();
  if (number >= first_open) return open_->documents[number - first_open];
  if (number >= vectors_.size()) RETURN_IF_ERROR(Collect(/*wait=*/true));
  return reader_.ReadDocument(number);
}

absl::StatusOr<SparseVector> SegmentBuilder::ReadVector(DocNumber number) {
  const size_t first_open = entry_.size() - open_->documents.size();
  if (number >= first_open) return open_->vectors[number - first_open];
  if (number >= vectors_.size()) RETURN_IF_ERROR(Collect(/*wait=*/true));
  return vectors_[number];
}

absl::Status SegmentBuilder::Finish() {
  RETURN_IF_ERROR(open_->Encode(vocabulary_));
  RETURN_IF_ERROR(Collect(/*wait=*/true));
  Absorb(*open_);
  return absl::OkStatus();
}

absl::Status SegmentBuilder::Stage(storage::WriteSession& session, int threads) const {
  storage::TableWriter table = session.NewSegmentTable();
  const auto key = [this](SegmentPart part, uint32_t page = 0) {
    return storage::SegmentKey(SegmentId{entry_.id()}, part, page);
  };
  proto::SegmentDirectory directory = *directory_;
  Arena arena;
  std::vector<std::string_view> list_pages;
  const auto put = [&](SegmentPart part, std::span<const std::string_view> pages) {
    for (uint32_t page = 0; page < pages.size(); ++page)
      table.PutSerialized(key(part, page), pages[page]);
  };
  const auto invert = [&] {
    proto::ListPage page;
    Invert(vectors_, vocabulary_.next_term(), [&](const Lists& lists) {
      lists.Encode(page);
      const size_t size = page.ByteSizeLong();
      auto* const bytes = arena.New<uint8_t>(size);
      page.SerializeWithCachedSizesToArray(bytes);
      list_pages.push_back(AsBytes<uint8_t>({bytes, size}));
      directory.add_lists(lists.term(0));
    });
    return absl::OkStatus();
  };
  const auto put_documents = [&] {
    for (size_t part = 0; part < kDocumentParts.size(); ++part)
      put(kDocumentParts[part], pages_[part]);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(RunTogether(threads, {invert, put_documents}));
  put(SegmentPart::kLists, list_pages);

  table.Put(key(SegmentPart::kCountSquares), EncodeColumn<float>(columns_.count_squares));
  table.Put(key(SegmentPart::kTermCounts), EncodeColumn<float>(columns_.term_counts));
  table.Put(key(SegmentPart::kTitleHashes), EncodeColumn<uint32_t>(columns_.title_hashes));
  table.Put(key(SegmentPart::kEmpty), EncodeColumn(columns_.Empty().words()));
  table.Put(key(SegmentPart::kSizes), EncodeColumn<uint32_t>(columns_.sizes));
  table.Put(key(SegmentPart::kDirectory), directory);
  return session.Stage(std::move(table));
}

}  // namespace docsim
