#ifndef DOCSIM_INDEX_JOBS_PREFIX_LISTS_H_
#define DOCSIM_INDEX_JOBS_PREFIX_LISTS_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/work.h"
#include "index/scan/sketches.h"
#include "index/scoring/weighted_vector.h"
#include "index/scoring/weighting.h"
#include "index/snapshot/members.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

// Inverted lists of the rarest terms of some documents, with a sketch of each.
//
// Take the terms rarest first. If the first that two unit vectors share is t, their cosine is at
// most the product of their *rests* at t: the norms of their terms from t on. So a document is
// listed only under the terms at which its rest reaches the least cosine, and need meet only those
// whose rest is large enough.
class PrefixLists {
 public:
  // By falling rest.
  struct List {
    std::span<const uint32_t> places;
    std::span<const float> rests;  // rounded up
  };

  // Nullopt if they would take more than `bytes`.
  static absl::StatusOr<std::optional<PrefixLists>> Build(const Snapshot& snapshot,
                                                          const Members& members,
                                                          const TermWeights& weights,
                                                          double least_cosine, size_t bytes,
                                                          const Work& work);

  // The lists are numbered rarest first.
  size_t size() const { return starts_.size() - 1; }
  List operator[](size_t list) const {
    const size_t size = starts_[list + 1] - starts_[list];
    return {{places_.data() + starts_[list], size}, {rests_.data() + starts_[list], size}};
  }

  // Whether `list`, which holds both, is the first to do so.
  bool IsFirstOf(size_t list, uint32_t a, uint32_t b) const;

  const Sketches& sketches() const { return sketches_; }

 private:
  // Of one block of members, end to end.
  struct Prefixes {
    std::vector<uint32_t> starts = {0};
    std::vector<uint32_t> lists;  // at first, their terms
    std::vector<float> rests;
  };

  PrefixLists(const Members& members, size_t width)
      : prefixes_(members.blocks()), sketches_(members.size(), width) {}

  // Returns how many lists the document enters.
  size_t Note(uint32_t place, WeightedVector vector, const IdfTable& idf, double least_cosine);
  void NumberLists(const Snapshot& snapshot);
  void Invert();
  absl::Status SortLists(int threads);

  std::vector<Prefixes> prefixes_;
  Sketches sketches_;
  std::vector<uint32_t> starts_ = {0};
  std::vector<uint32_t> places_;
  std::vector<float> rests_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_PREFIX_LISTS_H_
