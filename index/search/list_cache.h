#ifndef DOCSIM_INDEX_SEARCH_LIST_CACHE_H_
#define DOCSIM_INDEX_SEARCH_LIST_CACHE_H_

#include <atomic>
#include <mutex>
#include <vector>

#include "index/base/lazy_slots.h"
#include "index/base/zeroed_array.h"
#include "index/store/list_page.h"
#include "index/store/segment_reader.h"

namespace docsim {

// A frequent term's counts as planes (kernel.h): up to 3 in `low`, or up to 15 with `high`.
struct Planes {
  const uint8_t* low = nullptr;
  const uint8_t* high = nullptr;
};

// A term's postings in one segment. Each is in the planes or in the list, never both.
struct Postings {
  List list;
  Planes planes;
};

// The decoded lists of one segment. Safe to share between threads.
class ListCache {
 public:
  struct Page {
    Lists lists;
    std::vector<Planes> planes;  // one for each list, or none
  };

  // Making planes takes a few scans' time, so a cache for the first few goes without.
  ListCache(uint32_t documents, size_t pages, bool with_planes)
      : documents_(documents), with_planes_(with_planes), pages_(pages) {}

  // Null, with `error` updated, if `load` fails.
  template <typename Load>
  const Page* Get(uint32_t page, absl::Status& error, Load load) {
    return pages_.Get(page, error, [&]() -> absl::StatusOr<Page> {
      ASSIGN_OR_RETURN(Lists lists, load());
      return Arrange(std::move(lists));
    });
  }

  bool with_planes() const { return with_planes_; }
  size_t bytes() const { return bytes_.load(std::memory_order_relaxed); }

 private:
  Page Arrange(Lists lists);
  Planes Spread(const List& list, Lists& rest);
  uint8_t* NewPlane();

  const uint32_t documents_;
  const bool with_planes_;
  LazySlots<Page> pages_;
  std::atomic<size_t> bytes_ = 0;

  std::mutex mutex_;
  std::vector<ZeroedArray<uint8_t>> blocks_;
  size_t block_used_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_LIST_CACHE_H_
