#ifndef DOCSIM_PYTHON_NATIVE_FEED_RECORDS_H_
#define DOCSIM_PYTHON_NATIVE_FEED_RECORDS_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "python/native/calls.h"

namespace docsim::python {

struct FedRecord {
  absl::StatusOr<Document> document;       // InvalidArgument for a bad one
  absl::FunctionRef<std::string()> place;  // "record 3"
  absl::FunctionRef<bool()> goes_on;       // for a long step to ask; false after Ctrl-C
};
using TakeRecord = absl::FunctionRef<absl::Status(FedRecord)>;

// Maps Python's records as those of files are mapped, a batch at a time, and gives each to `take`
// without the GIL. With a `header`, a record is a tuple of that many cells; without, a dict or a
// text. Raises the first error of `take`.
void FeedRecords(const py::iterable& records, const std::optional<std::vector<std::string>>& header,
                 const py::dict& input, TakeRecord take);

}  // namespace docsim::python

#endif  // DOCSIM_PYTHON_NATIVE_FEED_RECORDS_H_
