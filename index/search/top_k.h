#ifndef DOCSIM_INDEX_SEARCH_TOP_K_H_
#define DOCSIM_INDEX_SEARCH_TOP_K_H_

#include <algorithm>
#include <vector>

#include "index/search/view_reader.h"

namespace docsim {

struct Match {
  double value = 0;
  uint32_t segment = 0;
  DocNumber number = 0;
  bool shares_terms = false;

  DocRef document() const { return {segment, number}; }
};

// The best k matches so far; of equal values, the first ids.
class TopK {
 public:
  TopK(size_t k, double least_value) : k_(k), least_value_(least_value) {}

  size_t k() const { return k_; }

  // No match below this value can enter.
  double floor() const { return heap_.size() < k_ ? least_value_ : heap_.front().value; }

  bool Takes(const Match& match, ViewReader& reader) const {
    return heap_.size() < k_ ? match.value >= least_value_ : Better{reader}(match, heap_.front());
  }

  void Offer(const Match& match, ViewReader& reader) {
    if (!Takes(match, reader)) return;
    const Better better{reader};
    if (heap_.size() == k_) {
      std::ranges::pop_heap(heap_, better);
      heap_.pop_back();
    }
    if (heap_.empty()) heap_.reserve(std::min<size_t>(k_, 128));
    heap_.push_back(match);
    std::ranges::push_heap(heap_, better);
  }

  // Best first.
  std::vector<Match> Take(ViewReader& reader) {
    std::ranges::sort_heap(heap_, Better{reader});
    return std::move(heap_);
  }

 private:
  struct Better {
    ViewReader& reader;

    bool operator()(const Match& a, const Match& b) const {
      if (a.value != b.value) return a.value > b.value;
      return reader.Id(a.document()) < reader.Id(b.document());
    }
  };

  size_t k_;
  double least_value_;
  std::vector<Match> heap_;  // the worst at the front
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_TOP_K_H_
