#ifndef DOCSIM_INDEX_TEXT_COUNT_IDS_H_
#define DOCSIM_INDEX_TEXT_COUNT_IDS_H_

#include <cstdint>
#include <vector>

#include "index/text/term_vector.h"

namespace docsim {

// Appends to `out` the vector that counts `ids`, which are term ids. Both `ids` and `scratch` are
// overwritten.
void CountIds(std::vector<uint32_t>& ids, std::vector<uint32_t>& scratch, Vectors& out);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_COUNT_IDS_H_
