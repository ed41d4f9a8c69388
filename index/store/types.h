#ifndef DOCSIM_INDEX_STORE_TYPES_H_
#define DOCSIM_INDEX_STORE_TYPES_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "storage/keys.h"

namespace docsim {

static_assert(std::endian::native == std::endian::little, "stored arrays are read in place");

using storage::SegmentId;
using storage::SegmentPart;

using TermId = uint32_t;  // below kMaxTerms
inline constexpr TermId kMaxTerms = 1U << 30;

using DocNumber = uint16_t;  // a document's place in its segment
inline constexpr uint32_t kMaxSegmentSize = 1 << 16;

// A document's raw term counts, by rising term.
struct SparseVector {
  std::span<const TermId> terms;
  std::span<const uint32_t> counts;

  size_t size() const { return terms.size(); }
};

// The vectors of consecutive documents.
struct Vectors {
  std::vector<uint32_t> starts = {0};
  std::vector<TermId> terms;
  std::vector<uint32_t> counts;

  size_t size() const { return starts.size() - 1; }
  size_t Bytes() const { return 4 * (starts.size() + 2 * terms.size()); }

  SparseVector operator[](size_t i) const {
    const size_t size = starts[i + 1] - starts[i];
    return {{terms.data() + starts[i], size}, {counts.data() + starts[i], size}};
  }

  void Append(SparseVector vector) {
    terms.insert(terms.end(), vector.terms.begin(), vector.terms.end());
    counts.insert(counts.end(), vector.counts.begin(), vector.counts.end());
    starts.push_back(terms.size());
  }

  void Clear() {
    starts.resize(1);
    terms.clear();
    counts.clear();
  }
};

// A set of the documents of one segment.
class DocSet {
 public:
  DocSet() = default;
  explicit DocSet(size_t documents) : words_((documents + 63) / 64) {}
  explicit DocSet(std::vector<uint64_t> words) : words_(std::move(words)) {}

  static DocSet All(size_t documents) {
    DocSet all(std::vector<uint64_t>(documents / 64, ~uint64_t{0}));
    if (documents % 64 != 0) all.words_.push_back((uint64_t{1} << documents % 64) - 1);
    return all;
  }

  bool Has(size_t i) const { return i / 64 < words_.size() && (words_[i / 64] >> i % 64 & 1) != 0; }

  void Insert(size_t i) {
    if (i / 64 >= words_.size()) words_.resize(i / 64 + 1);
    words_[i / 64] |= uint64_t{1} << i % 64;
  }
  void Erase(size_t i) { words_[i / 64] &= ~(uint64_t{1} << i % 64); }

  void InsertAll(const DocSet& other) {
    if (words_.size() < other.words_.size()) words_.resize(other.words_.size());
    for (size_t i = 0; i < other.words_.size(); ++i) words_[i] |= other.words_[i];
  }
  void EraseAll(const DocSet& other) {
    for (size_t i = 0; i < std::min(words_.size(), other.words_.size()); ++i) {
      words_[i] &= ~other.words_[i];
    }
  }

  void KeepOnly(const DocSet& other) {
    for (size_t i = 0; i < words_.size(); ++i) {
      words_[i] &= i < other.words_.size() ? other.words_[i] : 0;
    }
  }

  // Makes words() cover this many documents.
  void Cover(size_t documents) { words_.resize((documents + 63) / 64); }

  bool empty() const {
    return std::ranges::all_of(words_, [](uint64_t word) { return word == 0; });
  }

  size_t Count() const {
    size_t count = 0;
    for (const uint64_t word : words_) count += std::popcount(word);
    return count;
  }

  std::vector<DocNumber> Members() const {
    std::vector<DocNumber> members;
    for (size_t i = 0; i < words_.size(); ++i) {
      for (uint64_t word = words_[i]; word != 0; word &= word - 1) {
        members.push_back(64 * i + std::countr_zero(word));
      }
    }
    return members;
  }

  std::span<const uint64_t> words() const { return words_; }

 private:
  std::vector<uint64_t> words_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_STORE_TYPES_H_
