#include "index/search/view_reader.h"

#include <algorithm>
#include <utility>

namespace docsim {

void ViewReader::Release() {
  pins_.clear();
  if (std::exchange(loaded_, false)) view_.TrimCaches();
}

const SegmentCache::Pinned* ViewReader::Pin(uint32_t segment) {
  const auto known = std::ranges::find(pins_, segment, &decltype(pins_)::value_type::first);
  if (known != pins_.end()) return &known->second;
  absl::StatusOr<SegmentCache::Pinned> pinned = view_.cache(segment).Pin(view_.database());
  status_.Update(pinned.status());
  return pinned.ok() ? &pins_.emplace_back(segment, *std::move(pinned)).second : nullptr;
}

SegmentReader ViewReader::Loader(uint32_t segment) {
  loaded_ = true;
  return {StoredPages(view_.database(), SegmentId{view_.entry(segment).id()}),
          Pin(segment)->directory};
}

const DocumentCache* ViewReader::Documents(uint32_t segment) {
  const SegmentCache::Pinned* pinned = Pin(segment);
  return pinned != nullptr ? pinned->documents.get() : nullptr;
}

SparseVector ViewReader::Vector(DocRef document) {
  const SegmentCache::Pinned* pinned = Pin(document.segment);
  if (pinned == nullptr) return {};
  if (const auto cached = pinned->documents->Vector(document.number)) return *cached;
  const auto place = PagePlace::Of(pinned->directory->vectors(), document.number);
  const absl::StatusOr<Vectors> page = Loader(document.segment).LoadVectors(place.page);
  status_.Update(page.status());
  if (page.ok()) pinned->documents->Keep(*page, document.number - place.offset);
  return pinned->documents->Vector(document.number).value_or(SparseVector());
}

Names ViewReader::NamesOf(DocRef document) {
  const SegmentCache::Pinned* pinned = Pin(document.segment);
  if (pinned == nullptr) return {};
  if (const auto cached = pinned->documents->NamesOf(document.number)) return *cached;
  const auto place = PagePlace::Of(pinned->directory->names(), document.number);
  const auto page = Loader(document.segment).LoadStrings(SegmentPart::kNames, place.page);
  status_.Update(page.status());
  if (page.ok()) pinned->documents->Keep(*page, document.number - place.offset);
  return pinned->documents->NamesOf(document.number).value_or(Names());
}

std::span<const uint32_t> ViewReader::TitleHashes(uint32_t segment) {
  const SegmentCache::Pinned* pinned = Pin(segment);
  if (pinned == nullptr) return {};
  const std::vector<uint32_t>* hashes = pinned->documents->title_hashes.Get(
      0, status_, [&] { return Loader(segment).LoadColumn<uint32_t>(SegmentPart::kTitleHashes); });
  return hashes != nullptr ? std::span(*hashes) : std::span<const uint32_t>();
}

void ViewReader::FindPostings(uint32_t segment, std::span<const TermId> terms,
                              std::vector<Postings>& out) {
  out.assign(terms.size(), {});
  const SegmentCache::Pinned* pinned = Pin(segment);
  if (pinned == nullptr || pinned->directory->lists().empty()) return;
  pinned->lists->Find(
      terms, *pinned->directory, [&](uint32_t page) { return Loader(segment).LoadLists(page); },
      out, status_);
}

}  // namespace docsim
