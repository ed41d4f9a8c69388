#include "index/jobs/prefix_lists.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <functional>
#include <utility>

#include "base/parallel.h"
#include "base/round_down.h"
#include "base/sort_by_key.h"
#include "base/zeroed_array.h"
#include "docsim/status_macros.h"
#include "index/scan/rarest_terms.h"

namespace docsim {

namespace {

constexpr size_t kBytesPerListing = 24;  // twice a place and a rest, and room to grow

// The sketches of unrelated vectors grow alike as terms crowd their groups, so a lower cosine needs
// more.
size_t SketchWidth(double terms, double least_cosine, size_t most) {
  const auto wanted = static_cast<size_t>(0.7 * terms / std::pow(least_cosine, 3));
  return std::clamp(std::min(std::bit_ceil(wanted), std::bit_floor(most)), Sketches::kLeastWidth,
                    Sketches::kMostWidth);
}

}  // namespace

absl::StatusOr<std::optional<PrefixLists>> PrefixLists::Build(const Snapshot& snapshot,
                                                              const Members& members,
                                                              const TermWeights& weights,
                                                              double least_cosine, size_t bytes,
                                                              const Work& work) {
  const size_t width =
      SketchWidth(snapshot.MeanTerms(), least_cosine, bytes / 2 / (members.size() + 1));
  if (width * members.size() > bytes) return std::nullopt;
  PrefixLists lists(members, width);
  const size_t most =
      std::min<size_t>((bytes - width * members.size()) / kBytesPerListing, UINT32_MAX);
  std::atomic<size_t> listings = 0;
  const absl::Status status =
      members.ForEachVector(work, [&](uint32_t place, SparseVector counts) -> absl::Status {
        if (!weights.uses_idf()) RETURN_IF_ERROR(snapshot.idf().Load(counts.terms));
        ASSIGN_OR_RETURN(WeightedVector vector,
                         WeightedVector::Of(counts, weights, snapshot.idf()));
        const size_t entered = lists.Note(place, std::move(vector), snapshot.idf(), least_cosine);
        return (listings += entered) > most ? absl::ResourceExhaustedError("") : absl::OkStatus();
      });
  if (listings > most) return std::nullopt;
  RETURN_IF_ERROR(status);
  lists.NumberLists(snapshot);
  lists.Invert();
  RETURN_IF_ERROR(lists.SortLists(work.threads));
  return lists;
}

size_t PrefixLists::Note(uint32_t place, WeightedVector vector, const IdfTable& idf,
                         double least_cosine) {
  // A term of one document comes first, and matches nothing.
  const double whole = std::exchange(vector.square, 0);
  size_t shared = 0;
  for (size_t i = 0; i < vector.terms.size(); ++i) {
    const bool is_shared = !idf.IsInAtMost(vector.terms[i], 1);
    vector.square += is_shared ? vector.weights[i] * vector.weights[i] : 0;
    vector.terms[shared] = vector.terms[i];
    vector.weights[shared] = vector.weights[i];
    shared += is_shared;
  }
  vector.terms.resize(shared);
  vector.weights.resize(shared);

  const std::vector<uint32_t> rarest =
      RarestTerms(vector, idf, least_cosine * least_cosine * whole);
  if (!rarest.empty()) sketches_.Set(place, vector.terms, vector.weights, whole);
  Prefixes& block = prefixes_[place / Members::kBlock];
  double rest = vector.square;
  for (const uint32_t i : rarest) {
    block.lists.push_back(vector.terms[i]);
    block.rests.push_back(-RoundDown(-std::sqrt(rest / whole)));
    rest -= vector.weights[i] * vector.weights[i];
  }
  block.starts.push_back(block.lists.size());
  return rarest.size();
}

void PrefixLists::NumberLists(const Snapshot& snapshot) {
  const ZeroedArray<uint32_t> of_term(snapshot.commit().next_term());  // its size, then its number
  std::vector<uint64_t> order;
  for (const Prefixes& block : prefixes_) {
    for (const uint32_t term : block.lists) {
      if (of_term[term]++ == 0) order.push_back(RarityOf(TermId{term}, snapshot.idf()) | term);
    }
  }
  SortByKey(std::span(order), std::bit_not());
  starts_.reserve(order.size() + 1);
  for (const uint64_t key : order)
    starts_.push_back(starts_.back() + std::exchange(of_term[static_cast<uint32_t>(key)], size()));
  for (Prefixes& block : prefixes_) {
    for (uint32_t& term : block.lists) term = of_term[term];
  }
}

void PrefixLists::Invert() {
  places_.resize(starts_.back());
  rests_.resize(starts_.back());
  std::vector<uint32_t> ends = starts_;
  uint32_t place = 0;
  for (Prefixes& block : prefixes_) {
    for (size_t i = 0; i + 1 < block.starts.size(); ++i, ++place) {
      for (uint32_t j = block.starts[i]; j < block.starts[i + 1]; ++j) {
        const uint32_t at = ends[block.lists[j]]++;
        places_[at] = place;
        rests_[at] = block.rests[j];
      }
    }
    block.rests = std::vector<float>();
  }
}

absl::Status PrefixLists::SortLists(int threads) {
  constexpr size_t kTasks = 256;
  return ParallelFor(std::min(kTasks, size()), {threads}, [&](size_t task) {
    std::vector<uint64_t> keys;  // a positive float orders as its bits do
    for (size_t list = task; list < size(); list += kTasks) {
      const uint32_t start = starts_[list];
      keys.resize(starts_[list + 1] - start);
      for (size_t i = 0; i < keys.size(); ++i)
        keys[i] = uint64_t{std::bit_cast<uint32_t>(rests_[start + i])} << 32 | places_[start + i];
      SortByKey(std::span(keys), std::bit_not());
      for (size_t i = 0; i < keys.size(); ++i) {
        rests_[start + i] = std::bit_cast<float>(static_cast<uint32_t>(keys[i] >> 32));
        places_[start + i] = static_cast<uint32_t>(keys[i]);
      }
    }
    return absl::OkStatus();
  });
}

bool PrefixLists::IsFirstOf(size_t list, uint32_t a, uint32_t b) const {
  const auto lists_of = [&](uint32_t place) {
    const Prefixes& block = prefixes_[place / Members::kBlock];
    return &block.lists[block.starts[place % Members::kBlock]];
  };
  // Both runs rise, and hold `list`.
  const uint32_t* ours = lists_of(a);
  for (const uint32_t* theirs = lists_of(b); *ours != *theirs;) ++(*ours < *theirs ? ours : theirs);
  return *ours == list;
}

}  // namespace docsim
