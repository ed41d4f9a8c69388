#ifndef DOCSIM_INDEX_SCAN_RAREST_TERMS_H_
#define DOCSIM_INDEX_SCAN_RAREST_TERMS_H_

#include <bit>
#include <cstdint>
#include <vector>

#include "index/scoring/weighted_vector.h"
#include "index/snapshot/idf_table.h"

namespace docsim {

// Higher for a rarer term, in the upper 32 bits: a positive float orders as its bits do. The term,
// or its place in a vector, goes below to break ties.
inline uint64_t RarityOf(TermId term, const IdfTable& idf) {
  return uint64_t{std::bit_cast<uint32_t>(static_cast<float>(idf.Get(term)))} << 32;
}

// The prefix filter: the places of a vector's terms, rarest first, until the squared weights of the
// rest add up to at most `rest`. All vectors of a commit order their terms alike. The IDF must be
// loaded.
std::vector<uint32_t> RarestTerms(const WeightedVector& vector, const IdfTable& idf, double rest);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCAN_RAREST_TERMS_H_
