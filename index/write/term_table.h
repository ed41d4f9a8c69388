#ifndef DOCSIM_INDEX_WRITE_TERM_TABLE_H_
#define DOCSIM_INDEX_WRITE_TERM_TABLE_H_

#include <atomic>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/hash/hash.h"
#include "base/arena.h"
#include "base/ids.h"
#include "base/zeroed_array.h"

namespace docsim {

// Terms with their ids, in the order of insertion. Runs of words make millions of them, so it is
// compact, and a search can be announced ahead. Only Expect may run beside another call.
class TermTable {
 public:
  struct Entry {
    const char* bytes;  // last as long as the table
    uint32_t size;
    TermId id;

    std::string_view term() const { return {bytes, size}; }
  };

  static uint32_t HashOf(std::string_view term) {
    return absl::HashOf(absl::string_view(term.data(), term.size()));
  }

  void Expect(uint32_t hash) const;
  std::optional<TermId> Find(std::string_view term, uint32_t hash) const;
  // `term` must be new.
  void Insert(std::string_view term, uint32_t hash, TermId id);

  const std::vector<Entry>& entries() const { return entries_; }

 private:
  struct Slot {
    uint32_t hash;
    uint32_t entry;  // from 1; 0 in a free slot
  };

  void Place(Slot slot);
  void Grow();

  Arena bytes_;
  std::vector<Entry> entries_;
  ZeroedArray<Slot> slots_;
  std::atomic<uintptr_t> expected_slots_ = 0;  // the address and mask of `slots_`, for Expect
  std::atomic<size_t> expected_mask_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_TERM_TABLE_H_
