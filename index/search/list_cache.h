#ifndef DOCSIM_INDEX_SEARCH_LIST_CACHE_H_
#define DOCSIM_INDEX_SEARCH_LIST_CACHE_H_

#include <atomic>
#include <span>

#include "absl/functional/function_ref.h"
#include "index/base/arena.h"
#include "index/base/lazy_slots.h"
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
  using Load = absl::FunctionRef<absl::StatusOr<Lists>(uint32_t page)>;

  // A `warm` cache makes planes and shortcuts, which take a few scans' time to set up.
  ListCache(uint32_t documents, const proto::SegmentDirectory& directory, bool warm);

  // Sets out[i] to the postings of terms[i]. A failure of `load` updates `error`.
  void Find(std::span<const TermId> terms, const proto::SegmentDirectory& directory, Load load,
            std::span<Postings> out, absl::Status& error);

  bool warm() const { return warm_; }
  size_t bytes() const { return arena_.bytes() + heap_bytes_.load(std::memory_order_relaxed); }

 private:
  struct Page {
    Lists lists;
    std::span<const Planes> planes;  // one for each list, or none
  };

  // A term's postings one cache line away. The first term to need a place keeps it, and that is
  // mostly a frequent one.
  struct alignas(64) Shortcut {
    static constexpr uint32_t kFree = 0;
    static constexpr uint32_t kClaimed = 1;
    static constexpr uint32_t kFirstTerm = 2;

    uint32_t state;  // one of the above, plus the term
    Postings postings;
  };

  Postings FindInPage(TermId term, uint32_t page, Load load, absl::Status& error);
  Page Arrange(Lists lists);
  Planes Spread(const List& list, Lists& rest);

  const uint32_t documents_;
  const bool warm_;
  Arena arena_;
  std::atomic<size_t> heap_bytes_ = 0;
  std::span<Shortcut> shortcuts_;
  LazySlots<Page> pages_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_LIST_CACHE_H_
