#include "index/scan/rarest_terms.h"

#include <algorithm>
#include <bit>

namespace docsim {

std::vector<uint32_t> RarestTerms(const WeightedVector& vector, const IdfTable& idf, double rest) {
  //   | IDF as float bits (32) | term's place (32) |
  //
  // A positive float orders as its bits do.
  std::vector<uint64_t> heap(vector.terms.size());
  for (uint32_t i = 0; i < heap.size(); ++i) {
    const uint64_t rarity = std::bit_cast<uint32_t>(static_cast<float>(idf.Get(vector.terms[i])));
    heap[i] = rarity << 32 | i;
  }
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
