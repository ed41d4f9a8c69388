#include "index/format/posting_page.h"

#include <string>

#include "index/format/column.h"
#include "storage/errors.h"

namespace docsim {

PostingLists::PostingLists(const PostingLists& other, std::pmr::memory_resource* memory)
    : terms_(other.terms_, memory),
      starts_(other.starts_, memory),
      documents_(other.documents_, memory),
      counts_(other.counts_, memory),
      large_counts_(other.large_counts_, memory) {}

void PostingLists::EndList(TermId term) {
  assert(terms_.empty() || terms_.back() < term);
  terms_.push_back(term);
  starts_.push_back({static_cast<uint32_t>(documents_.size()),
                     static_cast<uint32_t>(counts_.size()),
                     static_cast<uint32_t>(large_counts_.size())});
}

void PostingLists::Clear() {
  terms_.clear();
  starts_.resize(1);
  documents_.clear();
  counts_.clear();
  large_counts_.clear();
}

size_t PostingLists::Bytes() const {
  return terms_.size() * (sizeof(TermId) + sizeof(Start)) + documents_.size() * sizeof(DocNumber) +
         counts_.size() + large_counts_.size() * sizeof(uint32_t);
}

// Term 5 in documents 2, 7 and (three times) 4; term 9 in document 1 (300 times):
//
//   term_gaps     | 5         | 4   |
//   ones, others  | 2, 1      | 0, 1|
//   documents     | 2 | 7 | 4 | 1   |    two bytes each; the ones of a list come first
//   counts                | 3 | 255 |    one byte for each of the others
//   large_counts              | 300 |    for each count of 255
void PostingLists::Encode(proto::ListPage& page) const {
  page.Clear();
  for (size_t i = 0; i < size(); ++i) {
    const PostingList list = (*this)[i];
    page.add_term_gaps(terms_[i] - (i == 0 ? TermId{} : terms_[i - 1]));
    page.add_ones(list.one_count);
    page.add_others(list.other_count);
  }
  page.mutable_documents()->assign(AsBytes<DocNumber>(documents_));
  page.mutable_counts()->assign(AsBytes<uint8_t>(counts_));
  page.mutable_large_counts()->Add(large_counts_.begin(), large_counts_.end());
}

absl::StatusOr<PostingLists> PostingLists::Decode(const proto::ListPage& page) {
  const auto damaged = [] { return storage::Damaged("a page of lists has the wrong size"); };
  const int size = page.term_gaps_size();
  if (page.ones_size() != size || page.others_size() != size) return damaged();
  PostingLists lists;
  AppendBytes(page.documents(), lists.documents_);
  AppendBytes(page.counts(), lists.counts_);
  lists.large_counts_.assign_range(page.large_counts());
  lists.terms_.reserve(size);
  lists.starts_.reserve(size + 1);
  const bool has_large = !lists.large_counts_.empty();
  if (!has_large && page.counts().contains(static_cast<char>(PostingList::kLarge)))
    return damaged();
  uint32_t term = 0;
  Start end;
  for (int i = 0; i < size; ++i) {
    const auto counts = lists.counts_.begin() + end.count;
    if (page.others(i) > lists.counts_.size() - end.count || page.ones(i) > kMaxSegmentSize ||
        (i > 0 && page.term_gaps(i) == 0)) {
      return damaged();
    }
    end.document += page.ones(i) + page.others(i);
    end.count += page.others(i);
    if (has_large)
      end.large_count += std::count(counts, counts + page.others(i), PostingList::kLarge);
    lists.terms_.push_back(TermId{term += page.term_gaps(i)});
    lists.starts_.push_back(end);
  }
  if (end.document != lists.documents_.size() || end.large_count != lists.large_counts_.size()) {
    return damaged();
  }
  return lists;
}

}  // namespace docsim
