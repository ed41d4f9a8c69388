#ifndef DOCSIM_INDEX_WRITE_SEGMENT_BUILDER_H_
#define DOCSIM_INDEX_WRITE_SEGMENT_BUILDER_H_

#include <array>
#include <deque>
#include <future>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "index/base/arena.h"
#include "index/base/parallel.h"
#include "index/store/segment_reader.h"
#include "index/write/batch.h"
#include "index/write/inverter.h"
#include "index/write/segment_policy.h"
#include "storage/write_session.h"

namespace docsim {

// A stored document as a writer needs it: without its text, which it only compares.
struct Outline {
  static Outline Of(Document document);

  Document document;
  absl::uint128 text;
};

// Builds one segment, encoding it in batches on the pool's threads. Texts go straight to the table,
// and the rest waits in memory.
class SegmentBuilder {
 public:
  SegmentBuilder(storage::WriteSession& session, Vocabulary& vocabulary, TaskPool& pool);
  ~SegmentBuilder();

  // Without a vector, the text is analysed.
  absl::StatusOr<DocNumber> Add(Document document, std::optional<SparseVector> vector);

  absl::StatusOr<Outline> Read(DocNumber number);
  absl::StatusOr<SparseVector> ReadVector(DocNumber number);  // if Add was given one

  // Encodes all that was added. After it, entry() is final and any thread may call Stage, once.
  absl::Status Finish();
  absl::Status Stage();

  const SegmentEntry& entry() const { return entry_; }

 private:
  struct Submitted {
    std::unique_ptr<Batch> batch;
    std::future<absl::Status> done;
  };

  void Submit();
  // Takes in the batches that are encoded; with `wait`, all that were submitted.
  absl::Status Collect(bool wait);
  void Absorb(const Batch& batch);
  std::string Key(SegmentPart part, uint32_t page = 0) const;

  storage::WriteSession& session_;
  Vocabulary& vocabulary_;
  TaskPool& pool_;
  SegmentEntry entry_;

  std::unique_ptr<Batch> open_ = std::make_unique<Batch>();
  size_t open_bytes_ = 0;
  std::deque<Submitted> submitted_;

  storage::TableWriter table_;
  std::shared_ptr<proto::SegmentDirectory> directory_;
  Arena arena_;
  std::array<std::vector<std::string_view>, kDocumentParts.size()> pages_;  // but the texts'
  std::vector<absl::uint128> text_hashes_;
  Inverter inverter_;
  DocumentColumns columns_;
  SegmentReader reader_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_SEGMENT_BUILDER_H_
