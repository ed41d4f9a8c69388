#ifndef DOCSIM_INDEX_SEARCH_DOCUMENT_CACHE_H_
#define DOCSIM_INDEX_SEARCH_DOCUMENT_CACHE_H_

#include <atomic>
#include <span>

#include "index/base/arena.h"
#include "index/base/lazy_slots.h"
#include "index/base/prefetch.h"
#include "index/store/segment_reader.h"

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
    return SparseVector{{record + 1, record[0]}, {record + 1 + record[0], record[0]}};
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
  struct Records {
    const uint32_t* vector;  // size, terms, counts
    const uint32_t* names;   // three sizes (plus 1, or 0 if absent), then the bytes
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

#endif  // DOCSIM_INDEX_SEARCH_DOCUMENT_CACHE_H_
