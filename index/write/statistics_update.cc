#include "index/write/statistics_update.h"

#include <vector>

#include "base/parallel.h"
#include "docsim/status_macros.h"
#include "index/format/doc_set.h"
#include "index/format/segment_reader.h"
#include "index/text/term_vector.h"
#include "index/write/norms.h"

namespace docsim {

absl::StatusOr<StatisticsUpdate> StatisticsUpdate::Of(const storage::Database* base,
                                                      SegmentSet& segments, uint32_t term_limit,
                                                      proto::Commit& commit) {
  StatisticsUpdate update(base, segments, term_limit);
  for (const auto& [page, documents] : segments.added_frequencies().pages()) {
    RETURN_IF_ERROR(update.frequencies_.Add(page, documents));
  }
  for (const SegmentEntry& entry : segments.entries())
    RETURN_IF_ERROR(update.Count(entry, segments, commit));
  ASSIGN_OR_RETURN(update.outcome_, update.frequencies_.MoveReferences(commit));
  commit.set_next_term(term_limit);
  return update;
}

absl::Status StatisticsUpdate::Count(const SegmentEntry& entry, SegmentSet& segments,
                                     proto::Commit& commit) {
  if (segments.IsNew(entry)) {
    ASSIGN_OR_RETURN(const SegmentReader* const reader, segments.ReaderOf(IdOf(entry)));
    ASSIGN_OR_RETURN(const DocSet empty, reader->LoadWithoutTerms());
    commit.set_documents(commit.documents() + entry.size());
    commit.set_empty(commit.empty() + empty.Count());
    new_empty_ += empty.Count();
  }
  const auto removing = segments.removing().find(IdOf(entry));
  if (removing == segments.removing().end()) return absl::OkStatus();
  for (const DocNumber number : removing->second.Members()) {
    ASSIGN_OR_RETURN(const SparseVector vector, segments.ReadVector({IdOf(entry), number}));
    RETURN_IF_ERROR(frequencies_.RemoveDocument(vector.terms));
    commit.set_documents(commit.documents() - 1);
    commit.set_empty(commit.empty() - (vector.size() == 0));
  }
  return absl::OkStatus();
}

absl::StatusOr<storage::Changes> StatisticsUpdate::Norms(const proto::Commit& commit,
                                                         int threads) const {
  const std::vector<SegmentEntry>& entries = segments_->entries();
  std::vector<storage::Changes> parts(entries.size());
  RETURN_IF_ERROR(ParallelFor(entries.size(), {threads}, [&](size_t i) -> absl::Status {
    const bool afresh = outcome_.reset || segments_->IsNew(entries[i]);
    if (!afresh && outcome_.repairs.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(SegmentReader reader, segments_->Open(IdOf(entries[i])));
    ASSIGN_OR_RETURN(parts[i], afresh ? ComputeNorms(entries[i], reader, frequencies_,
                                                     commit.reference_documents())
                                      : RepairNorms(entries[i], reader, *base_, outcome_.repairs));
    return absl::OkStatus();
  }));
  storage::Changes changes;
  for (storage::Changes& part : parts) changes.merge(part);
  for (const SegmentEntry& entry : segments_->dropped()) changes.merge(DeleteNorms(entry));
  return changes;
}

}  // namespace docsim
