#ifndef DOCSIM_INDEX_SEARCH_WORKSPACE_H_
#define DOCSIM_INDEX_SEARCH_WORKSPACE_H_

#include "index/search/scan_plan.h"
#include "index/search/scanner.h"
#include "index/search/scoring.h"
#include "index/store/term_counter.h"

namespace docsim {

// The buffers of one query at a time, kept from one to the next.
struct Workspace {
  ScanPlan plan;
  Scanner scanner;
  Scorer scorer;
  TermCounter counter;
  uint64_t counter_commit = 0;  // the commit whose term ids the counter knows
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_WORKSPACE_H_
