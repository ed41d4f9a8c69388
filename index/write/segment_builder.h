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
#include "index/write/segment_policy.h"
#include "storage/write_session.h"

namespace docsim {

// Gathers one segment in memory, encoding it in batches on the pool's threads.
class SegmentBuilder {
 public:
  SegmentBuilder(Vocabulary& vocabulary, TaskPool& pool);
  ~SegmentBuilder();

  // Without a vector, the text is analysed.
  absl::StatusOr<DocNumber> Add(Document document, std::optional<SparseVector> vector);

  absl::StatusOr<Document> Read(DocNumber number);
  absl::StatusOr<SparseVector> ReadVector(DocNumber number);  // if Add was given one

  // Encodes all that was added. After it, entry() is final and any thread may call Stage.
  absl::Status Finish();
  absl::Status Stage(storage::WriteSession& session, int threads) const;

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

  Vocabulary& vocabulary_;
  TaskPool& pool_;
  SegmentEntry entry_;

  std::unique_ptr<Batch> open_ = std::make_unique<Batch>();
  size_t open_bytes_ = 0;
  std::deque<Submitted> submitted_;

  std::shared_ptr<proto::SegmentDirectory> directory_;
  Arena arena_;
  std::array<std::vector<std::string_view>, kDocumentParts.size()> pages_;
  std::vector<SparseVector> vectors_;
  DocumentColumns columns_;
  SegmentReader reader_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_SEGMENT_BUILDER_H_
