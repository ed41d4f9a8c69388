#include "index/write/recount.h"

#include "index/base/hash_table.h"
#include "index/filter/key_path.h"
#include "index/write/length_editor.h"

namespace docsim {

absl::StatusOr<Recount> Recount::Of(const storage::Database* base, const SegmentSet& segments,
                                    TermId term_limit, proto::Commit& commit) {
  Recount recount(base, segments, term_limit);
  for (const SegmentEntry& entry : segments.entries())
    RETURN_IF_ERROR(recount.Count(entry, commit));
  ASSIGN_OR_RETURN(recount.outcome_, recount.frequencies_.Settle(commit));
  commit.set_next_term(term_limit);
  return recount;
}

absl::Status Recount::Count(const SegmentEntry& entry, proto::Commit& commit) {
  const SegmentId segment{entry.id()};
  const auto removing = segments_->removing().find(segment);
  const bool is_new = segments_->IsNew(entry);
  if (!is_new && removing == segments_->removing().end()) return absl::OkStatus();
  ASSIGN_OR_RETURN(SegmentReader reader, segments_->Open(segment));
  if (is_new) {
    RETURN_IF_ERROR(reader.ForEachList([&](TermId term, const List& list) {
      frequencies_.Change(term, static_cast<int64_t>(list.size()));
    }));
    ASSIGN_OR_RETURN(auto empty, reader.LoadColumn<uint64_t>(SegmentPart::kEmpty));
    const size_t empties = DocSet(std::move(empty)).Count();
    commit.set_documents(commit.documents() + entry.size());
    commit.set_empty(commit.empty() + empties);
    new_empty_ += empties;
  }
  if (removing == segments_->removing().end()) return absl::OkStatus();
  for (const DocNumber number : removing->second.Members()) {
    ASSIGN_OR_RETURN(const SparseVector vector, reader.ReadVector(number));
    for (const TermId term : vector.terms) frequencies_.Change(term, -1);
    commit.set_documents(commit.documents() - 1);
    commit.set_empty(commit.empty() - (vector.size() == 0));
  }
  return absl::OkStatus();
}

absl::StatusOr<storage::Changes> Recount::Lengths(const proto::Commit& commit, int threads) const {
  const std::vector<SegmentEntry>& entries = segments_->entries();
  std::vector<storage::Changes> parts(entries.size());
  RETURN_IF_ERROR(ParallelFor(entries.size(), {threads}, [&](size_t i) -> absl::Status {
    const bool afresh = outcome_.reset || segments_->IsNew(entries[i]);
    if (!afresh && outcome_.repairs.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(SegmentReader reader, segments_->Open(SegmentId{entries[i].id()}));
    ASSIGN_OR_RETURN(
        parts[i],
        afresh ? ComputeLengths(entries[i], reader, frequencies_, commit.reference_documents())
               : RepairLengths(entries[i], reader, *base_, outcome_.repairs));
    return absl::OkStatus();
  }));
  storage::Changes changes;
  for (storage::Changes& part : parts) changes.merge(part);
  for (const SegmentEntry& entry : segments_->dropped()) changes.merge(DeleteLengths(entry));
  return changes;
}

// Only hashes are stored, because a key may be a user's text, which must leave with its document.
absl::StatusOr<storage::Changes> RetireKeys(const SegmentSet& segments, uint64_t identity) {
  KeyPaths paths;
  HashSet<storage::IdHash> keys;
  for (const auto& [segment, removing] : segments.removing()) {
    ASSIGN_OR_RETURN(SegmentReader reader, segments.Open(segment));
    for (const DocNumber number : removing.Members()) {
      ASSIGN_OR_RETURN(const Document document, reader.ReadWithoutText(number));
      paths.ForEachKey(document, identity, [&](storage::IdHash key) { keys.insert(key); });
    }
  }
  storage::Changes changes;
  for (const storage::IdHash key : keys) {
    changes[storage::RetiredKey(key)] = proto::Retired().SerializeAsString();
  }
  return changes;
}

}  // namespace docsim
