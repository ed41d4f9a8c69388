#include "index/search/view_reader.h"

namespace docsim {
namespace {

template <typename Page>
absl::StatusOr<Page> Charge(absl::StatusOr<Page> page, DocumentCache& cache) {
  if (page.ok()) cache.bytes += sizeof(Page) + page->Bytes();
  return page;
}

}  // namespace

ViewReader::~ViewReader() {
  if (loaded_) view_.TrimCaches();
}

const SegmentCache::Pinned* ViewReader::Pin(uint32_t segment) {
  if (pins_[segment].directory) return &pins_[segment];
  absl::StatusOr<SegmentCache::Pinned> pinned = view_.cache(segment).Pin(view_.database());
  status_.Update(pinned.status());
  return pinned.ok() ? &(pins_[segment] = *std::move(pinned)) : nullptr;
}

SegmentReader ViewReader::Loader(uint32_t segment) {
  loaded_ = true;
  return {StoredPages(view_.database(), SegmentId{view_.entry(segment).id()}),
          pins_[segment].directory};
}

SparseVector ViewReader::Vector(DocRef document) {
  const SegmentCache::Pinned* pinned = Pin(document.segment);
  if (pinned == nullptr) return {};
  const auto place = PagePlace::Of(pinned->directory->vectors(), document.number);
  const Vectors* page = pinned->documents->vectors.Get(place.page, status_, [&] {
    return Charge(Loader(document.segment).LoadVectors(place.page), *pinned->documents);
  });
  return page != nullptr ? (*page)[place.offset] : SparseVector();
}

Names ViewReader::NamesOf(DocRef document) {
  const SegmentCache::Pinned* pinned = Pin(document.segment);
  if (pinned == nullptr) return {};
  const auto place = PagePlace::Of(pinned->directory->names(), document.number);
  const Strings* page = pinned->documents->names.Get(place.page, status_, [&] {
    return Charge(Loader(document.segment).LoadStrings(SegmentPart::kNames, place.page),
                  *pinned->documents);
  });
  return page != nullptr ? Names::At(*page, place.offset) : Names();
}

std::span<const uint32_t> ViewReader::TitleHashes(uint32_t segment) {
  const SegmentCache::Pinned* pinned = Pin(segment);
  if (pinned == nullptr) return {};
  const std::vector<uint32_t>* hashes = pinned->documents->title_hashes.Get(0, status_, [&] {
    pinned->documents->bytes += sizeof(uint32_t) * view_.entry(segment).size();
    return Loader(segment).LoadColumn<uint32_t>(SegmentPart::kTitleHashes);
  });
  return hashes != nullptr ? std::span(*hashes) : std::span<const uint32_t>();
}

void ViewReader::FindPostings(uint32_t segment, std::span<const TermId> terms,
                              std::vector<Postings>& out) {
  out.assign(terms.size(), {});
  const SegmentCache::Pinned* pinned = Pin(segment);
  if (pinned == nullptr || pinned->directory->lists().empty()) return;
  for (size_t i = 0; i < terms.size(); ++i) {
    const uint32_t number = PagePlace::Of(pinned->directory->lists(), terms[i]).page;
    const ListCache::Page* page =
        pinned->lists->Get(number, status_, [&] { return Loader(segment).LoadLists(number); });
    if (page == nullptr) return;
    if (const std::optional<size_t> found = page->lists.Find(terms[i])) {
      out[i] = {page->lists[*found], page->planes.empty() ? Planes() : page->planes[*found]};
    }
  }
}

}  // namespace docsim
