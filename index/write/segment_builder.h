#ifndef DOCSIM_INDEX_WRITE_SEGMENT_BUILDER_H_
#define DOCSIM_INDEX_WRITE_SEGMENT_BUILDER_H_

#include <array>
#include <cstdint>
#include <deque>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/statusor.h"
#include "base/arena.h"
#include "base/ids.h"
#include "base/parallel.h"
#include "docsim/document.h"
#include "index/format/keys.h"
#include "index/format/segment_columns.h"
#include "index/format/segment_reader.h"
#include "index/format/value_columns.h"
#include "index/text/term_vector.h"
#include "index/write/added_frequencies.h"
#include "index/write/batch.h"
#include "index/write/inverter.h"
#include "index/write/vocabulary.h"
#include "proto/index.pb.h"
#include "storage/table_writer.h"
#include "storage/write_session.h"

namespace docsim {

// A stored document as a writer needs it: without its text, which it only compares.
struct DocumentDigest {
  static DocumentDigest Of(Document document);

  Document document;
  absl::uint128 text;
};

// Builds one segment, encoding it in batches on the pool's threads. Texts go straight to the table,
// and the rest waits in memory.
class SegmentBuilder {
 public:
  SegmentBuilder(storage::WriteSession& session, storage::TableWriter table, Vocabulary& vocabulary,
                 TaskPool& pool, bool is_tight, size_t large_keys);
  ~SegmentBuilder();

  // Without a vector, the text is analysed.
  absl::StatusOr<DocNumber> Add(Document document, std::optional<SparseVector> vector,
                                uint64_t arrival);

  absl::StatusOr<DocumentDigest> Read(DocNumber number);
  absl::StatusOr<SparseVector> ReadVector(DocNumber number);  // if Add was given one

  // Encodes all that was added. After it, entry() is final and any thread may call Stage, once.
  absl::Status Finish();
  absl::Status Stage(AddedFrequencies* frequencies);  // which may be null

  const SegmentEntry& entry() const { return entry_; }
  uint64_t arrival(DocNumber number) const { return arrivals_[number]; }

 private:
  struct Submitted {
    std::unique_ptr<Batch> batch;
    std::future<absl::Status> done;
  };

  Strings::Packing TextPacking() const {
    return entry_.is_tight() ? Strings::Packing::kTight : Strings::Packing::kProse;
  }
  void Submit();
  // Takes in the batches that are encoded; with `wait`, all that were submitted.
  absl::Status Collect(bool wait);
  absl::Status Absorb(const Batch& batch);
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
  std::vector<uint64_t> arrivals_;
  Inverter inverter_;
  SegmentColumns columns_;
  ValueColumns values_;
  SegmentReader reader_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_SEGMENT_BUILDER_H_
