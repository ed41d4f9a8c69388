#ifndef DOCSIM_INDEX_SNAPSHOT_DOCUMENT_CACHE_H_
#define DOCSIM_INDEX_SNAPSHOT_DOCUMENT_CACHE_H_

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/arena.h"
#include "base/ids.h"
#include "base/lazy_slots.h"
#include "base/prefetch.h"
#include "base/zeroed_array.h"
#include "index/format/document_pages.h"
#include "index/format/string_page.h"
#include "index/text/term_vector.h"

namespace docsim {

// The decoded vectors and names of one segment, each one pointer away. Safe to share between
// threads.
class DocumentCache {
 public:
  explicit DocumentCache(uint32_t documents) : records_(documents) {}

  // Nullopt until the document's page has been kept.
  std::optional<SparseVector> Vector(DocNumber document) const {
    const uint32_t* record = Load(records_[document].vector);
    if (record == nullptr) return std::nullopt;
    return SparseVector{{reinterpret_cast<const TermId*>(record + 1), record[0]},
                        {record + 1 + record[0], record[0]}};
  }
  std::optional<Names> NamesOf(DocNumber document) const;

  // Hints that a document will be read: first call FetchPointers, a little later the others.
  void FetchPointers(DocNumber document) const { Prefetch(&records_[document], 1); }
  void FetchVector(DocNumber document) const { FetchLines(Load(records_[document].vector), 12); }
  void FetchNames(DocNumber document) const { FetchLines(Load(records_[document].names), 2); }

  void Keep(const Vectors& page, uint32_t first);
  void Keep(const Strings& names, uint32_t first);

  size_t bytes() const { return arena_.bytes() + records_.size() * sizeof(Records); }

  LazySlots<std::vector<uint32_t>> title_hashes{1};

 private:
  // In words of four bytes. The size of a name is one more than its length, or 0 if it is absent.
  //
  //   vector  | n | n terms | n counts |
  //   names   | size of id | of title | of label | their bytes, padded to a word |
  struct Records {
    const uint32_t* vector;
    const uint32_t* names;
  };

  static const uint32_t* Load(const uint32_t*& pointer) {
    return std::atomic_ref(pointer).load(std::memory_order_acquire);
  }
  static void FetchLines(const uint32_t* record, size_t lines) {
    if (record != nullptr) Prefetch(record, 64 * lines);
  }

  ZeroedArray<Records> records_;
  Arena arena_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_DOCUMENT_CACHE_H_
