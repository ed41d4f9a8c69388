#ifndef DOCSIM_INDEX_WRITE_ADDED_FREQUENCIES_H_
#define DOCSIM_INDEX_WRITE_ADDED_FREQUENCIES_H_

#include <cstdint>
#include <map>
#include <mutex>

#include "index/format/posting_page.h"
#include "index/format/term_dictionary.h"

namespace docsim {

// For each term, how many of a transaction's new documents hold it. Counting them as their lists
// are written spares reading those again. Several threads may count at once.
class AddedFrequencies {
 public:
  void Count(const PostingLists& lists) {
    const std::lock_guard lock(mutex_);
    for (size_t i = 0; i < lists.size();) {
      const uint32_t number = PageOf(lists.term(i));
      Frequencies& page = pages_[number];
      for (; i < lists.size() && PageOf(lists.term(i)) == number; ++i)
        page[lists.term(i) % kTermsPerPage] += lists[i].size();
    }
  }

  // Not while any thread counts.
  const std::map<uint32_t, Frequencies>& pages() const { return pages_; }

 private:
  std::mutex mutex_;
  std::map<uint32_t, Frequencies> pages_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_ADDED_FREQUENCIES_H_
