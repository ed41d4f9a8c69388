#ifndef DOCSIM_INDEX_SEARCH_WORKSPACE_H_
#define DOCSIM_INDEX_SEARCH_WORKSPACE_H_

#include "index/search/scanner.h"
#include "index/search/scoring.h"
#include "index/store/term_counter.h"

namespace docsim {

// The buffers of one thread, kept from one query to the next.
struct Workspace {
  Scanner scanner;
  Scorer scorer;
  const void* scorer_user = nullptr;  // whose query the scorer holds
  TermCounter counter;
  uint64_t counter_commit = 0;  // the commit whose term ids the counter knows
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_WORKSPACE_H_
