#ifndef DOCSIM_INDEX_JOBS_PREFERENCE_H_
#define DOCSIM_INDEX_JOBS_PREFERENCE_H_

#include <vector>

#include "absl/status/statusor.h"
#include "docsim/dedupe.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

// The most preferred first. NotFound for a key that no document ever had, and InvalidArgument if
// its values have no order.
absl::StatusOr<std::vector<DocRef>> InOrderOfPreference(const Snapshot& snapshot,
                                                        const DocSets& documents,
                                                        const Preference& preference);

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_PREFERENCE_H_
