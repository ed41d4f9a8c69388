#ifndef DOCSIM_INDEX_WRITE_REMOVAL_H_
#define DOCSIM_INDEX_WRITE_REMOVAL_H_

#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/searcher.h"
#include "docsim/writer.h"

namespace docsim {

using OpenCommit = absl::FunctionRef<absl::StatusOr<Searcher>()>;
using TakeId = absl::FunctionRef<absl::Status(const std::string& id)>;  // NotFound if it is unknown

// Visits each document that `removal` chooses, once.
absl::StatusOr<Removed> TakeAll(const Removal& removal, OpenCommit open, TakeId take);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_REMOVAL_H_
