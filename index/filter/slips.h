#ifndef DOCSIM_INDEX_FILTER_SLIPS_H_
#define DOCSIM_INDEX_FILTER_SLIPS_H_

#include <span>

#include "absl/status/status.h"
#include "docsim/condition.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

// Under `!=` or `not`, a bare value that no document has excludes nothing. InvalidArgument if the
// stored values suggest that it is a slip: "EN" or "en|fr" beside "en" and "fr", or "yes" where
// most are truth values.
absl::Status RefuseSlips(const Snapshot& snapshot, std::span<const Condition> where);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FILTER_SLIPS_H_
