#ifndef DOCSIM_INDEX_STORE_TALLY_H_
#define DOCSIM_INDEX_STORE_TALLY_H_

#include <vector>

#include "index/store/types.h"

namespace docsim {

// Appends to `out` the vector that counts `ids`. Both `ids` and `scratch` are overwritten.
void Tally(std::vector<TermId>& ids, std::vector<TermId>& scratch, Vectors& out);

}  // namespace docsim

#endif  // DOCSIM_INDEX_STORE_TALLY_H_
