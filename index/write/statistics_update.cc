#include "index/write/statistics_update.h"

#include <vector>

#include "base/hash.h"
#include "base/hash_table.h"
#include "base/parallel.h"
#include "docsim/document.h"
#include "docsim/status_macros.h"
#include "index/fields/field_paths.h"
#include "index/format/doc_set.h"
#include "index/format/segment_reader.h"
#include "index/text/term_vector.h"
#include "index/write/norm_editor.h"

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
    ASSIGN_OR_RETURN(const DocSet empty, reader->LoadEmpty());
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

// Only hashes are stored, because the name of a field may be a user's text, which must leave with
// its document.
absl::StatusOr<storage::Changes> RetireFields(SegmentSet& segments, uint64_t identity) {
  FieldPaths paths;
  HashSet<StoredHash> hashes;
  for (const auto& [segment, removing] : segments.removing()) {
    ASSIGN_OR_RETURN(SegmentReader* const reader, segments.ReaderOf(segment));
    for (const DocNumber number : removing.Members()) {
      ASSIGN_OR_RETURN(const Document document, reader->ReadWithoutText(number));
      paths.ForEachPath(document, identity, [&](StoredHash hash) { hashes.insert(hash); });
    }
  }
  storage::Changes changes;
  for (const StoredHash hash : hashes) {
    changes[RetiredFieldKey(hash)] = proto::Retired().SerializeAsString();
  }
  return changes;
}

}  // namespace docsim
