#include "index/search/list_cache.h"

#include <algorithm>

#include "index/search/kernel.h"

namespace docsim {
namespace {

// Reading a plane costs about as much as the postings of one document in this many,
constexpr size_t kDocumentsPerPosting = 40;
// or, of those with a count, which cost more, one in this many.
constexpr size_t kDocumentsPerCount = 80;

constexpr size_t kLargestBlock = 2 << 20;

}  // namespace

ListCache::Page ListCache::Arrange(Lists lists) {
  const auto is_frequent = [&](size_t i) {
    return with_planes_ && lists[i].size() * kDocumentsPerPosting >= documents_;
  };
  bool any_frequent = false;
  for (size_t i = 0; i < lists.size(); ++i) any_frequent |= is_frequent(i);
  Page page;
  if (!any_frequent) {
    page.lists = std::move(lists);
  } else {
    Lists rest;
    page.planes.resize(lists.size());
    for (size_t i = 0; i < lists.size(); ++i) {
      if (is_frequent(i)) {
        page.planes[i] = Spread(lists[i], rest);
      } else {
        rest.AddOnes(lists[i].ones);
        lists[i].ForEach([&](DocNumber document, uint32_t count) {
          if (count > 1) rest.AddOther(document, count);
        });
      }
      rest.EndList(lists.term(i));
    }
    page.lists = rest;  // a copy, which leaves the spare capacity behind
  }
  bytes_ += sizeof(Page) + page.lists.Bytes() + page.planes.size() * sizeof(Planes);
  return page;
}

Planes ListCache::Spread(const List& list, Lists& rest) {
  const size_t above_three = std::count_if(list.counts, list.counts + list.others.size(),
                                           [](uint8_t count) { return count > 3; });
  uint8_t* const low = NewPlane();
  uint8_t* const high = above_three * kDocumentsPerCount >= documents_ ? NewPlane() : nullptr;
  list.ForEach([&](DocNumber document, uint32_t count) {
    if (count > (high != nullptr ? 15 : 3)) return rest.AddOther(document, count);
    SetInPlane(low, document, count % 4);
    if (count > 3) SetInPlane(high, document, count / 4);
  });
  return {low, high};
}

uint8_t* ListCache::NewPlane() {
  // An odd number of cache lines, so that planes read in step fall into different cache sets.
  const size_t bytes = (ChunksFor(documents_) | 1) * kPlaneBytesPerChunk;
  bytes_ += bytes;
  const std::lock_guard lock(mutex_);
  if (blocks_.empty() || block_used_ + bytes > blocks_.back().size()) {
    blocks_.emplace_back(std::min(kLargestBlock, 256 * bytes), Touch::kWholly);
    block_used_ = 0;
  }
  return blocks_.back().data() + std::exchange(block_used_, block_used_ + bytes);
}

}  // namespace docsim
