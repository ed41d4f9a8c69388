#ifndef DOCSIM_INDEX_SCAN_RAREST_TERMS_H_
#define DOCSIM_INDEX_SCAN_RAREST_TERMS_H_

#include <cstdint>
#include <vector>

#include "index/scoring/weighted_vector.h"
#include "index/snapshot/idf_table.h"

namespace docsim {

// The prefix filter: the places of a vector's terms, rarest first, until the squared weights of the
// rest add up to at most `rest`. All vectors of a commit order their terms alike. The IDF must be
// loaded.
std::vector<uint32_t> RarestTerms(const WeightedVector& vector, const IdfTable& idf, double rest);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCAN_RAREST_TERMS_H_
