#ifndef DOCSIM_INDEX_SNAPSHOT_SNAPSHOT_READER_H_
#define DOCSIM_INDEX_SNAPSHOT_SNAPSHOT_READER_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "base/ids.h"
#include "index/format/document_pages.h"
#include "index/format/segment_reader.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/document_cache.h"
#include "index/snapshot/posting_cache.h"
#include "index/snapshot/segment_cache.h"
#include "index/snapshot/snapshot.h"
#include "index/text/term_vector.h"

namespace docsim {

// Reads a snapshot's cached pages for one thread and one short task. It pins the caches that it
// uses, so what it returns lasts until Release.
class SnapshotReader {
 public:
  explicit SnapshotReader(const Snapshot& snapshot) : snapshot_(snapshot) {}
  SnapshotReader(const SnapshotReader&) = delete;
  ~SnapshotReader() { Release(); }

  // Lets the caches shrink.
  void Release();

  absl::StatusOr<SparseVector> Vector(DocRef document);
  absl::StatusOr<Names> NamesOf(DocRef document);
  absl::StatusOr<std::string_view> Id(DocRef document);
  absl::StatusOr<std::span<const uint32_t>> TitleHashes(uint32_t segment);

  // For its hints to the processor.
  absl::StatusOr<const DocumentCache*> Documents(uint32_t segment);

  // Sets out[i] to the postings of terms[i].
  absl::Status FindPostings(uint32_t segment, std::span<const TermId> terms,
                            std::vector<Postings>& out);

  const Snapshot& snapshot() const { return snapshot_; }

 private:
  using Pinned = SegmentCache::Pinned;

  // The result lasts until the next call.
  absl::StatusOr<const Pinned*> Pin(uint32_t segment);
  SegmentReader Loader(uint32_t segment, const Pinned& pinned);

  const Snapshot& snapshot_;
  absl::InlinedVector<std::pair<uint32_t, Pinned>, 4> pins_;  // by segment
  bool loaded_ = false;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_SNAPSHOT_READER_H_
