#ifndef DOCSIM_BASE_IDS_H_
#define DOCSIM_BASE_IDS_H_

#include <cassert>
#include <cstdint>

namespace docsim {

// Each of these can index an array, but cannot be made from an integer or from the other without a
// cast. To compare one with the other is an error too, by -Werror=enum-compare.
enum TermId : uint32_t {};     // a stored one is below kMaxTerms; a query's unknown terms follow
enum DocNumber : uint16_t {};  // a document's place in its segment

inline constexpr uint32_t kMaxTerms = 1U << 30;
inline constexpr uint32_t kMaxSegmentSize = 1 << 16;

constexpr TermId ToTermId(uint64_t number) {
  assert(number <= UINT32_MAX);
  return static_cast<TermId>(number);
}

constexpr DocNumber ToDocNumber(uint64_t number) {
  assert(number < kMaxSegmentSize);
  return static_cast<DocNumber>(number);
}

// Consecutive ids, for a range-based loop. It counts in 32 bits, as a full segment's end needs.
template <typename Id>
class IdRange {
 public:
  struct Iterator {
    uint32_t number;

    Id operator*() const { return static_cast<Id>(number); }
    void operator++() { ++number; }
    bool operator==(const Iterator&) const = default;
  };

  IdRange(uint32_t first, uint32_t end) : first_(first), end_(end) { assert(first <= end); }
  explicit IdRange(uint32_t end) : IdRange(0, end) {}

  Iterator begin() const { return {first_}; }
  Iterator end() const { return {end_}; }

 private:
  uint32_t first_;
  uint32_t end_;
};

using TermIds = IdRange<TermId>;
using DocNumbers = IdRange<DocNumber>;

}  // namespace docsim

#endif  // DOCSIM_BASE_IDS_H_
