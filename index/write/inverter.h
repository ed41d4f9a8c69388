#ifndef DOCSIM_INDEX_WRITE_INVERTER_H_
#define DOCSIM_INDEX_WRITE_INVERTER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "base/arena.h"
#include "base/ids.h"
#include "index/format/posting_page.h"
#include "index/text/term_vector.h"

namespace docsim {

// Turns the vectors of a segment's documents into its pages of lists.
class Inverter {
 public:
  // The next documents.
  void Add(const Vectors& vectors);

  // `term_limit` is above every term. The cost follows the postings, not the limit.
  absl::Status Invert(uint32_t term_limit,
                      absl::FunctionRef<absl::Status(const PostingLists& page)> emit) const;

 private:
  // The postings of some documents. It is a counting sort into two buckets for each term: its ones,
  // and its others.
  struct Run {
    std::span<const uint32_t> starts;
    std::span<const uint32_t> buckets;
    const uint32_t* counts;  // of the others, and one more that is never used
  };

  std::vector<TermId> Count(uint32_t term_limit, uint32_t* sizes) const;

  Arena arena_;
  std::vector<Run> runs_;
  size_t postings_ = 0;
  std::vector<uint32_t> scratch_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_INVERTER_H_
