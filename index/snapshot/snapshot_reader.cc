#include "index/snapshot/snapshot_reader.h"

#include "docsim/status_macros.h"
#include "index/format/keys.h"
#include "index/format/segment_columns.h"
#include "index/format/string_page.h"

namespace docsim {

void SnapshotReader::Release() {
  pins_.clear();
  if (std::exchange(loaded_, false)) snapshot_.TrimCaches();
}

inline absl::StatusOr<const SegmentCache::Pinned*> SnapshotReader::Pin(uint32_t segment) {
  for (const auto& [known, pinned] : pins_) {
    if (known == segment) return &pinned;
  }
  ASSIGN_OR_RETURN(Pinned pinned, snapshot_.cache(segment).Pin(snapshot_.database()));
  return &pins_.emplace_back(segment, std::move(pinned)).second;
}

SegmentReader SnapshotReader::Loader(uint32_t segment, const Pinned& pinned) {
  loaded_ = true;
  return {StoredPages(snapshot_.database(), IdOf(snapshot_.entry(segment))), pinned.directory};
}

absl::StatusOr<const DocumentCache*> SnapshotReader::Documents(uint32_t segment) {
  ASSIGN_OR_RETURN(const Pinned* const pinned, Pin(segment));
  return pinned->documents.get();
}

absl::StatusOr<SparseVector> SnapshotReader::Vector(DocRef document) {
  ASSIGN_OR_RETURN(const Pinned* const pinned, Pin(document.segment));
  if (const auto cached = pinned->documents->Vector(document.number)) return *cached;
  const auto place = PagePlace::Of(pinned->directory->vectors(), document.number);
  ASSIGN_OR_RETURN(const Vectors page, Loader(document.segment, *pinned).LoadVectors(place.page));
  pinned->documents->Keep(page, document.number - place.offset);
  if (const auto cached = pinned->documents->Vector(document.number)) return *cached;
  return NotOnItsPage();
}

absl::StatusOr<Names> SnapshotReader::NamesOf(DocRef document) {
  ASSIGN_OR_RETURN(const Pinned* const pinned, Pin(document.segment));
  if (const auto cached = pinned->documents->NamesOf(document.number)) return *cached;
  const auto place = PagePlace::Of(pinned->directory->names(), document.number);
  ASSIGN_OR_RETURN(const Strings page,
                   Loader(document.segment, *pinned).LoadStrings(SegmentPart::kNames, place.page));
  pinned->documents->Keep(page, document.number - place.offset);
  if (const auto cached = pinned->documents->NamesOf(document.number)) return *cached;
  return NotOnItsPage();
}

absl::StatusOr<std::string_view> SnapshotReader::Id(DocRef document) {
  ASSIGN_OR_RETURN(const Names names, NamesOf(document));
  return names.id;
}

absl::StatusOr<std::span<const uint32_t>> SnapshotReader::TitleHashes(uint32_t segment) {
  ASSIGN_OR_RETURN(const Pinned* const pinned, Pin(segment));
  const auto load = [&]() -> absl::StatusOr<std::vector<uint32_t>> {
    SegmentReader reader = Loader(segment, *pinned);
    if (pinned->directory->is_second_format())
      return reader.LoadColumn<uint32_t>(SegmentPart::kTitleHashes);
    std::vector<uint32_t> hashes;
    for (const DocNumber number : DocNumbers(snapshot_.entry(segment).size())) {
      ASSIGN_OR_RETURN(const Names names, reader.ReadNames(number));
      hashes.push_back(HashTitle(names.title));
    }
    return hashes;
  };
  ASSIGN_OR_RETURN(const auto* const hashes, pinned->documents->title_hashes.Get(0, load));
  return std::span(*hashes);
}

absl::Status SnapshotReader::FindPostings(uint32_t segment, std::span<const TermId> terms,
                                          std::vector<Postings>& out) {
  out.assign(terms.size(), {});
  ASSIGN_OR_RETURN(const Pinned* const pinned, Pin(segment));
  if (pinned->directory->lists().empty()) return absl::OkStatus();
  const auto load = [&](uint32_t page) { return Loader(segment, *pinned).LoadLists(page); };
  return pinned->lists->Find(terms, *pinned->directory, load, out);
}

}  // namespace docsim
