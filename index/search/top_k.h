#ifndef DOCSIM_INDEX_SEARCH_TOP_K_H_
#define DOCSIM_INDEX_SEARCH_TOP_K_H_

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/ids.h"
#include "base/prefetch.h"
#include "docsim/status_macros.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {

// The members of a DocRef stand apart here, which makes this 16 bytes.
struct ScoredDoc {
  double value = 0;
  uint32_t segment = 0;
  DocNumber number{};
  bool shares_terms = false;

  DocRef document() const { return {segment, number}; }
};

// The best k documents so far; of equal values, the first ids, which `reader` is there to read.
class TopK {
 public:
  TopK(size_t k, double least_value) : k_(k), least_value_(least_value) { assert(k > 0); }

  size_t k() const { return k_; }

  // Hints that an offer is coming.
  void Fetch() const {
    Prefetch(heap_.data(), std::min<size_t>(heap_.size(), 16) * sizeof(ScoredDoc));
  }

  // No document below this value can enter.
  double threshold() const { return heap_.size() < k_ ? least_value_ : heap_.front().value; }

  absl::StatusOr<bool> Takes(const ScoredDoc& scored, SnapshotReader& reader) const {
    Order order{reader};
    const bool takes = Takes(scored, order);
    RETURN_IF_ERROR(order.status);
    return takes;
  }

  absl::Status Offer(const ScoredDoc& scored, SnapshotReader& reader) {
    Order order{reader};
    if (Takes(scored, order)) {
      if (heap_.size() == k_) {
        std::ranges::pop_heap(heap_, std::ref(order));
        heap_.pop_back();
      }
      if (heap_.empty()) heap_.reserve(std::min<size_t>(k_, 128));
      heap_.push_back(scored);
      std::ranges::push_heap(heap_, std::ref(order));
    }
    return std::move(order.status);
  }

  // Best first.
  absl::StatusOr<std::vector<ScoredDoc>> Take(SnapshotReader& reader) {
    Order order{reader};
    std::ranges::sort_heap(heap_, std::ref(order));
    RETURN_IF_ERROR(order.status);
    return std::move(heap_);
  }

 private:
  // Better first. A comparison cannot return an error, so it keeps one.
  struct Order {
    SnapshotReader& reader;
    absl::Status status;

    bool operator()(const ScoredDoc& a, const ScoredDoc& b) {
      return a.value != b.value ? a.value > b.value : Id(a) < Id(b);
    }
    [[gnu::noinline]] std::string_view Id(const ScoredDoc& scored) {
      const absl::StatusOr<std::string_view> id = reader.Id(scored.document());
      status.Update(id.status());
      return id.value_or("");
    }
  };

  bool Takes(const ScoredDoc& scored, Order& order) const {
    return heap_.size() < k_ ? scored.value >= least_value_ : order(scored, heap_.front());
  }

  size_t k_;
  double least_value_;
  std::vector<ScoredDoc> heap_;  // the worst at the front
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_TOP_K_H_
