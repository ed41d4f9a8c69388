#include "index/write/segment_set.h"

#include <algorithm>
#include <string>

#include "base/ids.h"
#include "docsim/status_macros.h"
#include "index/format/arrivals.h"
#include "index/format/segment_state.h"
#include "storage/table_writer.h"

namespace docsim {

SegmentSet::SegmentSet(storage::WriteSession& session, const storage::Database* base,
                       Vocabulary& vocabulary, SegmentLimits limits, int threads)
    : session_(session), vocabulary_(vocabulary), limits_(limits), pool_(threads) {
  if (base != nullptr) entries_ = EntriesWithArrivals(base->commit());
}

SegmentSet::~SegmentSet() {
  if (staging_.valid()) staging_.wait();
}

absl::StatusOr<Location> SegmentSet::Add(Document document, std::optional<SparseVector> vector,
                                         uint64_t arrival) {
  if (builder_ && limits_.Fullness(builder_->entry()) >= 1) {
    RETURN_IF_ERROR(Seal(/*in_background=*/true));
  }
  if (!builder_) {
    ASSIGN_OR_RETURN(storage::TableWriter table, session_.NewSegmentTable());
    builder_ = std::make_unique<SegmentBuilder>(session_, std::move(table), vocabulary_, pool_,
                                                packs_tightly_, limits_.LargeKeys());
  }
  ASSIGN_OR_RETURN(const DocNumber number, builder_->Add(std::move(document), vector, arrival));
  return Location{IdOf(builder_->entry()), number};
}

absl::Status SegmentSet::Seal(bool in_background) {
  std::unique_ptr<SegmentBuilder> builder = std::move(builder_);
  RETURN_IF_ERROR(builder->Finish());
  entries_.push_back(builder->entry());
  if (!in_background) return builder->Stage(added_.get());
  RETURN_IF_ERROR(AwaitStaging());
  // The task frees the builder itself: its future would keep a capture alive.
  staging_ = pool_.Submit(
      [owned = builder.release(), added = added_.get()] {
        return std::unique_ptr<SegmentBuilder>(owned)->Stage(added);
      },
      /*urgent=*/true);
  return absl::OkStatus();
}

absl::Status SegmentSet::AwaitStaging() {
  return staging_.valid() ? staging_.get() : absl::OkStatus();
}

absl::Status SegmentSet::Flush() {
  if (builder_) RETURN_IF_ERROR(Seal(/*in_background=*/false));
  return AwaitStaging();
}

absl::StatusOr<SegmentReader> SegmentSet::Open(SegmentId segment) const {
  return SegmentReader::Open(session_.staged(), segment);
}

absl::StatusOr<SegmentReader*> SegmentSet::ReaderOf(SegmentId segment) {
  if (const auto open = readers_.find(segment); open != readers_.end()) return &open->second;
  RETURN_IF_ERROR(AwaitStaging());
  ASSIGN_OR_RETURN(SegmentReader reader, Open(segment));
  return &readers_.emplace(segment, std::move(reader)).first->second;
}

bool SegmentSet::IsBuilding(SegmentId segment) const {
  return builder_ && IdOf(builder_->entry()) == segment;
}

bool SegmentSet::IsRemoving(Location location) const {
  const auto removing = removing_.find(location.segment);
  return removing != removing_.end() && removing->second.Has(location.number);
}

absl::StatusOr<SparseVector> SegmentSet::ReadVector(Location location) {
  if (IsBuilding(location.segment)) return builder_->ReadVector(location.number);
  ASSIGN_OR_RETURN(SegmentReader* const reader, ReaderOf(location.segment));
  return reader->ReadVector(location.number);
}

absl::StatusOr<uint64_t> SegmentSet::ReadArrival(Location location) {
  if (IsBuilding(location.segment)) return builder_->arrival(location.number);
  std::vector<uint64_t>& arrivals = arrivals_[location.segment];
  if (arrivals.empty()) {
    ASSIGN_OR_RETURN(const SegmentReader* const reader, ReaderOf(location.segment));
    ASSIGN_OR_RETURN(arrivals,
                     LoadArrivals(*reader, *std::ranges::find(entries_, location.segment, IdOf)));
  }
  return arrivals[location.number];
}

absl::StatusOr<DocumentDigest> SegmentSet::Read(Location location) {
  if (IsBuilding(location.segment)) return builder_->Read(location.number);
  ASSIGN_OR_RETURN(SegmentReader* const reader, ReaderOf(location.segment));
  ASSIGN_OR_RETURN(Document document, reader->ReadDocument(location.number));
  return DocumentDigest::Of(std::move(document));
}

absl::StatusOr<Document> SegmentSet::ReadWithoutText(Location location) {
  if (IsBuilding(location.segment)) {
    ASSIGN_OR_RETURN(DocumentDigest digest, builder_->Read(location.number));
    return std::move(digest.document);
  }
  ASSIGN_OR_RETURN(SegmentReader* const reader, ReaderOf(location.segment));
  return reader->ReadWithoutText(location.number);
}

absl::StatusOr<Document> SegmentSet::ReadWhole(Location location) {
  if (IsBuilding(location.segment)) RETURN_IF_ERROR(Flush());
  ASSIGN_OR_RETURN(SegmentReader* const reader, ReaderOf(location.segment));
  return reader->ReadDocument(location.number);
}

bool SegmentSet::IsNew(const SegmentEntry& entry) const {
  return !session_.base() ||
         std::ranges::none_of(session_.base()->commit().segments(),
                              [&](const SegmentEntry& old) { return old.id() == entry.id(); });
}

absl::Status SegmentSet::ApplyRemovals() {
  for (SegmentEntry& entry : entries_) {
    const auto removing = removing_.find(IdOf(entry));
    if (removing == removing_.end()) continue;
    if (!removed_.contains(removing->first)) {
      ASSIGN_OR_RETURN(removed_[removing->first], LoadRemoved(session_.staged(), entry));
    }
    DocSet& removed = removed_[removing->first];
    DocSet fresh = removing->second;
    fresh.EraseAll(removed);
    removed.InsertAll(fresh);
    entry.set_removed(removed.Count());
    ASSIGN_OR_RETURN(const SegmentReader* const reader, ReaderOf(removing->first));
    ASSIGN_OR_RETURN(const auto sizes, reader->LoadColumn<uint32_t>(SegmentPart::kSizes));
    for (const DocNumber number : fresh.Members()) {
      entry.set_removed_bytes(entry.removed_bytes() + sizes[number]);
    }
  }
  return absl::OkStatus();
}

absl::Status SegmentSet::CopyLive(
    const SegmentEntry& entry, absl::FunctionRef<absl::Status(std::string_view, Location)> moved) {
  const SegmentId segment = IdOf(entry);
  DocSet live = DocSet::All(entry.size());
  if (const auto known = removed_.find(segment); known != removed_.end()) {
    live.EraseAll(known->second);
  } else {
    ASSIGN_OR_RETURN(const DocSet removed, LoadRemoved(session_.staged(), entry));
    live.EraseAll(removed);
  }
  ASSIGN_OR_RETURN(SegmentReader reader, Open(segment));
  ASSIGN_OR_RETURN(const std::vector<uint64_t> arrivals, LoadArrivals(reader, entry));
  for (const DocNumber number : live.Members()) {
    ASSIGN_OR_RETURN(Document document, reader.ReadDocument(number));
    ASSIGN_OR_RETURN(const SparseVector vector, reader.ReadVector(number));
    const std::string id = document.id;
    ASSIGN_OR_RETURN(const Location location, Add(std::move(document), vector, arrivals[number]));
    RETURN_IF_ERROR(moved(id, location));
  }
  return absl::OkStatus();
}

absl::Status SegmentSet::Rewrite(std::span<const SegmentEntry> sources, const Work& work,
                                 Moved moved) {
  uint64_t done = 0;
  uint64_t total = 0;
  for (const SegmentEntry& source : sources) total += source.size() - source.removed();
  for (const SegmentEntry& source : sources) {
    RETURN_IF_ERROR(CopyLive(source, [&](std::string_view id, Location location) {
      moved(id, location);
      return ++done % 1024 == 0 ? ReportProgress(work, done, total) : absl::OkStatus();
    }));
  }
  return Flush();
}

absl::Status SegmentSet::Merge(bool thorough, const Work& work, Moved moved) {
  assert(!builder_ && !staging_.valid());
  added_.reset();  // it moves documents, and adds none
  const std::vector<SegmentEntry> sources = ChooseMerge(entries_, limits_, thorough);
  const size_t before = entries_.size();
  if (absl::Status status = Rewrite(sources, work, moved); !status.ok()) {
    builder_.reset();
    AwaitStaging().IgnoreError();
    entries_.resize(before);
    return status;
  }
  for (const SegmentEntry& source : sources) {
    std::erase_if(entries_, [&](const SegmentEntry& entry) { return entry.id() == source.id(); });
    removed_.erase(IdOf(source));
    if (!IsNew(source)) dropped_.push_back(source);
  }
  return absl::OkStatus();
}

storage::Changes SegmentSet::RemovedPages() const {
  storage::Changes changes;
  for (const auto& [segment, removed] : removed_) {
    changes[RemovedKey(segment)] = EncodeRemoved(removed);
  }
  for (const SegmentEntry& entry : dropped_) {
    if (entry.removed() > 0) changes[RemovedKey(IdOf(entry))] = std::nullopt;
  }
  return changes;
}

}  // namespace docsim
