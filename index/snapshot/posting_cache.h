#ifndef DOCSIM_INDEX_SNAPSHOT_POSTING_CACHE_H_
#define DOCSIM_INDEX_SNAPSHOT_POSTING_CACHE_H_

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/arena.h"
#include "base/ids.h"
#include "base/lazy_slots.h"
#include "index/format/posting_page.h"
#include "index/snapshot/planes.h"
#include "proto/index.pb.h"

namespace docsim {

// A term's postings in one segment. Each is in the planes or in the list, never both.
struct Postings {
  PostingList list;
  Planes planes;
};

// The decoded lists of one segment. Safe to share between threads.
class PostingCache {
 public:
  using Load = absl::FunctionRef<absl::StatusOr<PostingLists>(uint32_t page)>;

  // A `warm` cache makes shortcuts and, `with_planes`, planes. They take a few scans' time to set
  // up.
  PostingCache(uint32_t documents, const proto::SegmentDirectory& directory, bool warm,
               bool with_planes);

  // Sets out[i] to the postings of terms[i].
  absl::Status Find(std::span<const TermId> terms, const proto::SegmentDirectory& directory,
                    Load load, std::span<Postings> out);

  bool warm() const { return warm_; }
  size_t bytes() const { return arena_.bytes() + heap_bytes_.load(std::memory_order_relaxed); }

 private:
  struct Page {
    Postings At(size_t list) const {
      return {lists[list], planes.empty() ? Planes() : planes[list]};
    }

    PostingLists lists;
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

  // A term without a shortcut, as it is looked up.
  struct Miss {
    uint32_t place;  // among the terms asked for
    uint32_t page_number;
    const Page* page = nullptr;
    std::optional<size_t> list;
  };

  Shortcut& ShortcutOf(TermId term) { return shortcuts_[term & (shortcuts_.size() - 1)]; }
  void Remember(TermId term, const Postings& postings);
  Page Arrange(PostingLists lists);
  Planes ToPlanes(const PostingList& list, PostingLists& rest);

  const uint32_t documents_;
  const bool warm_;
  const bool with_planes_;
  Arena arena_;
  std::atomic<size_t> heap_bytes_ = 0;
  std::span<Shortcut> shortcuts_;
  LazySlots<Page> pages_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_POSTING_CACHE_H_
