#include "index/scan/rarest_terms.h"

#include <algorithm>
#include <bit>

namespace docsim {

std::vector<uint32_t> RarestTerms(const WeightedVector& vector, const IdfTable& idf, double rest) {
  std::vector<uint64_t> heap(vector.terms.size());
  for (uint32_t i = 0; i < heap.size(); ++i) heap[i] = RarityOf(vector.terms[i], idf) | i;
  std::ranges::make_heap(heap);
  std::vector<uint32_t> places;
  places.reserve(heap.size());
  for (double square = vector.square; square > rest && !heap.empty(); heap.pop_back()) {
    std::ranges::pop_heap(heap);
    const double weight = vector.weights[places.emplace_back(static_cast<uint32_t>(heap.back()))];
    square -= weight * weight;
  }
  return places;
}

}  // namespace docsim
