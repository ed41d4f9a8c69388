#ifndef DOCSIM_PYTHON_NATIVE_RECORD_CONVERTER_H_
#define DOCSIM_PYTHON_NATIVE_RECORD_CONVERTER_H_

#include <optional>
#include <string>
#include <vector>

#include "docsim/input.h"
#include "docsim/record.h"
#include "python/native/calls.h"

namespace docsim::python {

// Python's records -> documents, through the mapper that files go through. Needs the GIL.
class RecordConverter {
 public:
  // With a `header`, each record is a tuple of that many cells. Without, it is a dict or a text.
  RecordConverter(const InputOptions& options,
                  const std::optional<std::vector<std::string>>& header);

  // InvalidArgument for a record that is bad; a Python exception for one of the wrong type.
  absl::StatusOr<Document> Convert(py::handle record);

  absl::Status Finish() const { return mapper_.Finish(); }

 private:
  absl::StatusOr<Document> Map(py::handle record);

  // The results of these two last until the next record.
  Value ToValue(py::handle cell);
  std::string_view Utf8(py::handle text);

  RecordMapper mapper_;
  bool is_table_;
  py::object to_cell_, to_record_;
  std::vector<py::object> viewed_;
  std::vector<Value> cells_;
  std::vector<Member> members_;
};

}  // namespace docsim::python

#endif  // DOCSIM_PYTHON_NATIVE_RECORD_CONVERTER_H_
