#ifndef DOCSIM_INDEX_FORMAT_POSTING_PAGE_H_
#define DOCSIM_INDEX_FORMAT_POSTING_PAGE_H_

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>

#include "absl/status/statusor.h"
#include "base/ids.h"
#include "base/last_at_most.h"
#include "base/prefetch.h"
#include "proto/index.pb.h"

namespace docsim {

// The documents of one segment that hold a term. Each run is ordered by document.
struct PostingList {
  static constexpr uint8_t kLarge = 255;  // in `counts`: take the next of `large_counts`

  const DocNumber* documents = nullptr;  // those with a count of 1, then the others
  uint32_t one_count = 0;
  uint32_t other_count = 0;
  const uint8_t* counts = nullptr;  // of the others
  const uint32_t* large_counts = nullptr;

  std::span<const DocNumber> ones() const { return {documents, one_count}; }
  std::span<const DocNumber> others() const { return {documents + one_count, other_count}; }
  size_t size() const { return one_count + other_count; }

  // Calls visit(document, count).
  template <typename Visit>
  void ForEach(Visit visit) const {
    for (const DocNumber document : ones()) visit(document, uint32_t{1});
    const uint32_t* large = large_counts;
    for (size_t i = 0; i < other_count; ++i) {
      visit(others()[i], counts[i] == kLarge ? *large++ : uint32_t{counts[i]});
    }
  }
};

// The lists of rising terms.
class PostingLists {
 public:
  PostingLists() = default;
  PostingLists(const PostingLists& other, std::pmr::memory_resource* memory);

  static absl::StatusOr<PostingLists> Decode(const proto::ListPage& page);
  void Encode(proto::ListPage& page) const;

  // A list is made by adding its ones, then its others, and then naming its term.
  template <typename Number>
  void AddOnes(std::span<Number> documents) {  // or the Inverter's postings, which end in them
    const size_t first = documents_.size();
    documents_.resize(first + documents.size());
    std::ranges::transform(documents, documents_.data() + first,
                           [](Number number) { return static_cast<DocNumber>(number & 0xffff); });
  }
  void AddOther(DocNumber document, uint32_t count) {
    assert(count > 1);
    documents_.push_back(document);
    counts_.push_back(std::min<uint32_t>(count, PostingList::kLarge));
    if (count >= PostingList::kLarge) large_counts_.push_back(count);
  }
  void EndList(TermId term);
  void Clear();

  size_t size() const { return terms_.size(); }
  size_t postings() const { return documents_.size(); }
  size_t Bytes() const;

  TermId term(size_t i) const { return terms_[i]; }

  // Hints that Find is coming.
  void FetchTerms() const { Prefetch(terms_.data(), terms_.size() * sizeof(TermId)); }
  std::optional<size_t> Find(TermId term) const {
    const size_t i = LastAtMost<TermId>(terms_, term);
    return i < terms_.size() && terms_[i] == term ? std::optional(i) : std::nullopt;
  }

  PostingList operator[](size_t i) const {
    const Start& start = starts_[i];
    const uint32_t others = starts_[i + 1].count - start.count;
    const uint32_t ones = starts_[i + 1].document - start.document - others;
    return {documents_.data() + start.document, ones, others, counts_.data() + start.count,
            large_counts_.data() + start.large_count};
  }

 private:
  struct Start {
    uint32_t document = 0;
    uint32_t count = 0;
    uint32_t large_count = 0;
  };

  std::pmr::vector<TermId> terms_;
  std::pmr::vector<Start> starts_ = {Start()};
  std::pmr::vector<DocNumber> documents_;
  std::pmr::vector<uint8_t> counts_;
  std::pmr::vector<uint32_t> large_counts_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_POSTING_PAGE_H_
