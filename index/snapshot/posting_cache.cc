#include "index/snapshot/posting_cache.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <optional>

#include "absl/container/inlined_vector.h"
#include "base/prefetch.h"
#include "docsim/status_macros.h"
#include "index/format/segment_reader.h"

namespace docsim {
namespace {

// Reading a plane costs about as much as the postings of one document in this many,
constexpr size_t kDocumentsPerPosting = 40;
// or, of those with a count, which cost more, one in this many.
constexpr size_t kDocumentsPerCount = 160;

constexpr uint32_t kFewestShortcuts = 1 << 13;
constexpr uint32_t kMostShortcuts = 1 << 15;

}  // namespace

PostingCache::PostingCache(uint32_t documents, const proto::SegmentDirectory& directory, bool warm,
                           bool with_planes)
    : documents_(documents),
      warm_(warm),
      with_planes_(with_planes),
      pages_(directory.lists_size()) {
  const size_t count =
      warm ? std::clamp(std::bit_ceil(4 * documents), kFewestShortcuts, kMostShortcuts) : 1;
  shortcuts_ = {arena_.New<Shortcut>(count), count};
}

absl::Status PostingCache::Find(std::span<const TermId> terms,
                                const proto::SegmentDirectory& directory, Load load,
                                std::span<Postings> out) {
  assert(out.size() == terms.size());
  for (const TermId term : terms) Prefetch(&ShortcutOf(term), 1);
  absl::InlinedVector<Miss, 64> misses;
  for (uint32_t i = 0; i < terms.size(); ++i) {
    Shortcut& shortcut = ShortcutOf(terms[i]);
    if (std::atomic_ref(shortcut.state).load(std::memory_order_acquire) ==
        Shortcut::kFirstTerm + terms[i]) {
      out[i] = shortcut.postings;
    } else {
      misses.push_back({i, PagePlace::Of(directory.lists(), terms[i]).page});
    }
  }
  // Each step is taken for all before the next, so that their waits for memory overlap.
  for (Miss& miss : misses) {
    ASSIGN_OR_RETURN(miss.page, pages_.Get(miss.page_number, [&]() -> absl::StatusOr<Page> {
      ASSIGN_OR_RETURN(PostingLists lists, load(miss.page_number));
      return Arrange(std::move(lists));
    }));
    Prefetch(miss.page, sizeof(Page) + 63);
  }
  for (const Miss& miss : misses) miss.page->lists.FetchTerms();
  for (Miss& miss : misses) miss.list = miss.page->lists.Find(terms[miss.place]);
  for (const Miss& miss : misses)
    out[miss.place] = miss.list ? miss.page->At(*miss.list) : Postings();
  for (const Miss& miss : misses) Remember(terms[miss.place], out[miss.place]);
  return absl::OkStatus();
}

void PostingCache::Remember(TermId term, const Postings& postings) {
  Shortcut& shortcut = ShortcutOf(term);
  const std::atomic_ref state(shortcut.state);
  uint32_t expected = Shortcut::kFree;
  if (state.load(std::memory_order_relaxed) == expected &&
      state.compare_exchange_strong(expected, Shortcut::kClaimed)) {
    shortcut.postings = postings;
    state.store(Shortcut::kFirstTerm + term, std::memory_order_release);
  }
}

PostingCache::Page PostingCache::Arrange(PostingLists lists) {
  heap_bytes_ += sizeof(Page) + (warm_ ? 0 : lists.Bytes());
  if (!warm_) return {std::move(lists)};
  const auto is_frequent = [&](size_t i) {
    return documents_ >= kChunk && lists[i].size() * kDocumentsPerPosting >= documents_;
  };
  bool any_frequent = false;
  for (size_t i = 0; i < lists.size(); ++i) any_frequent |= is_frequent(i);
  if (!any_frequent || !with_planes_) return {PostingLists(lists, &arena_)};

  const std::span planes(arena_.New<Planes>(lists.size()), lists.size());
  PostingLists rest;
  for (size_t i = 0; i < lists.size(); ++i) {
    if (is_frequent(i)) {
      planes[i] = ToPlanes(lists[i], rest);
    } else {
      rest.AddOnes(lists[i].ones());
      lists[i].ForEach([&](DocNumber document, uint32_t count) {
        if (count > 1) rest.AddOther(document, count);
      });
    }
    rest.EndList(lists.term(i));
  }
  return {PostingLists(rest, &arena_), planes};
}

Planes PostingCache::ToPlanes(const PostingList& list, PostingLists& rest) {
  const size_t above_three = std::count_if(list.counts, list.counts + list.other_count,
                                           [](uint8_t count) { return count > 3; });
  // An odd number of cache lines, so that planes read in step fall into different cache sets.
  const size_t bytes = (ChunksFor(documents_) | 1) * kPlaneBytesPerChunk;
  const auto new_plane = [&] { return arena_.New<uint8_t>(bytes, kPlaneBytesPerChunk); };
  uint8_t* const low = new_plane();
  uint8_t* const high = above_three * kDocumentsPerCount >= documents_ ? new_plane() : nullptr;
  list.ForEach([&](DocNumber document, uint32_t count) {
    if (count > (high != nullptr ? 15 : 3)) return rest.AddOther(document, count);
    SetInPlane(low, document, count % 4);
    if (count > 3) SetInPlane(high, document, count / 4);
  });
  return {low, high};
}

}  // namespace docsim
