#ifndef DOCSIM_INDEX_WRITE_SEGMENT_SET_H_
#define DOCSIM_INDEX_WRITE_SEGMENT_SET_H_

#include <cassert>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/parallel.h"
#include "docsim/document.h"
#include "docsim/work.h"
#include "index/format/doc_set.h"
#include "index/format/keys.h"
#include "index/format/locations.h"
#include "index/format/segment_reader.h"
#include "index/text/term_vector.h"
#include "index/write/added_frequencies.h"
#include "index/write/segment_builder.h"
#include "index/write/segment_policy.h"
#include "index/write/vocabulary.h"
#include "storage/changes.h"
#include "storage/database.h"
#include "storage/write_session.h"

namespace docsim {

// The segments during one transaction: those of the base, those staged since, and one being built.
class SegmentSet {
 public:
  // It starts from the segments of `base`, if that is not null.
  SegmentSet(storage::WriteSession& session, const storage::Database* base, Vocabulary& vocabulary,
             SegmentLimits limits, int threads);
  ~SegmentSet();

  absl::StatusOr<Location> Add(Document document, std::optional<SparseVector> vector,
                               uint64_t arrival);
  absl::StatusOr<DocumentDigest> Read(Location location);
  absl::StatusOr<Document> ReadWithoutText(Location location);
  absl::StatusOr<Document> ReadWhole(Location location);       // it may have to Flush
  absl::StatusOr<SparseVector> ReadVector(Location location);  // valid until the next call
  absl::StatusOr<uint64_t> ReadArrival(Location location);
  void Remove(Location location) { removing_[location.segment].Insert(location.number); }

  bool IsRemoving(Location location) const;

  // From the next segment on.
  void PackTightly() { packs_tightly_ = true; }

  // Stages all that was added. The calls below need it.
  absl::Status Flush();

  // Not after Merge.
  const AddedFrequencies& added_frequencies() const {
    assert(added_);
    return *added_;
  }

  // The documents removed in this transaction, by segment.
  const std::map<SegmentId, DocSet>& removing() const { return removing_; }
  // Joins them with those removed before, and updates the entries. It may be repeated.
  absl::Status ApplyRemovals();

  // Rewrites the segments that the policy chooses, and reports each document's new place. After an
  // error the segments are as they were, and the reports are void.
  using Moved = absl::FunctionRef<void(std::string_view id, Location)>;
  absl::Status Merge(bool thorough, const Work& work, Moved moved);

  // In stored order.
  const std::vector<SegmentEntry>& entries() const { return entries_; }
  // Segments of the base that a merge replaced.
  const std::vector<SegmentEntry>& dropped() const { return dropped_; }
  bool IsNew(const SegmentEntry& entry) const;

  storage::Changes RemovedPages() const;

  // Of a staged segment: the reader that is kept for this thread, and a new one for any thread.
  absl::StatusOr<SegmentReader*> ReaderOf(SegmentId segment);
  absl::StatusOr<SegmentReader> Open(SegmentId segment) const;

 private:
  bool IsBuilding(SegmentId segment) const;
  absl::Status Seal(bool in_background);
  absl::Status AwaitStaging();
  absl::Status Rewrite(std::span<const SegmentEntry> sources, const Work& work, Moved moved);
  absl::Status CopyLive(const SegmentEntry& entry,
                        absl::FunctionRef<absl::Status(std::string_view id, Location)> moved);

  storage::WriteSession& session_;
  Vocabulary& vocabulary_;
  SegmentLimits limits_;
  bool packs_tightly_ = false;

  std::unique_ptr<AddedFrequencies> added_ = std::make_unique<AddedFrequencies>();
  TaskPool pool_;
  std::vector<SegmentEntry> entries_;
  std::vector<SegmentEntry> dropped_;
  std::map<SegmentId, DocSet> removing_;
  std::map<SegmentId, DocSet> removed_;  // old and new, of the segments in `removing_`
  std::map<SegmentId, SegmentReader> readers_;
  std::map<SegmentId, std::vector<uint64_t>> arrivals_;
  std::unique_ptr<SegmentBuilder> builder_;
  std::future<absl::Status> staging_;  // of the last of `entries_`
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_SEGMENT_SET_H_
