#ifndef DOCSIM_INDEX_SEARCH_EXPLAIN_H_
#define DOCSIM_INDEX_SEARCH_EXPLAIN_H_

#include <cstddef>

#include "absl/status/status.h"
#include "docsim/query.h"
#include "index/search/ranking.h"

namespace docsim {

// Gives the hit at this place of the ranking its terms and its reasons.
absl::Status Explain(Ranking& ranking, size_t place, Hit& hit);

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_EXPLAIN_H_
