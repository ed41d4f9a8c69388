#ifndef DOCSIM_INDEX_FORMAT_DOC_SET_H_
#define DOCSIM_INDEX_FORMAT_DOC_SET_H_

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "base/ids.h"

namespace docsim {

// A set of the documents of one segment. Document i is bit i % 64 of word i / 64.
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

  bool Has(DocNumber i) const {
    return i / size_t{64} < words_.size() && (words_[i / 64] >> i % 64 & 1) != 0;
  }

  void Insert(DocNumber i) {
    if (i / size_t{64} >= words_.size()) words_.resize(i / 64 + 1);
    words_[i / 64] |= uint64_t{1} << i % 64;
  }
  void Erase(DocNumber i) {
    assert(i / size_t{64} < words_.size());
    words_[i / 64] &= ~(uint64_t{1} << i % 64);
  }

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

  // Leaves no member, and words() as long as those of `like`.
  void ClearLike(const DocSet& like) { words_.assign(like.words_.size(), 0); }

  // Makes words() cover this many documents.
  void Resize(size_t documents) { words_.resize((documents + 63) / 64); }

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
        members.push_back(ToDocNumber(64 * i + std::countr_zero(word)));
      }
    }
    return members;
  }

  std::span<const uint64_t> words() const { return words_; }

 private:
  std::vector<uint64_t> words_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_DOC_SET_H_
