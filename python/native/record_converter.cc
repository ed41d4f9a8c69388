#include "python/native/record_converter.h"

#include <cmath>
#include <string_view>

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "python/native/convert.h"

namespace docsim::python {

RecordConverter::RecordConverter(const InputOptions& options,
                                 const std::optional<std::vector<std::string>>& header)
    : mapper_(Unwrap(RecordMapper::Create(options.columns, options.set))),
      is_table_(header.has_value()),
      to_cell_(py::module_::import("docsim._records").attr("to_cell")),
      to_record_(py::module_::import("docsim._records").attr("to_record")) {
  if (header) Unwrap(mapper_.SetHeader(*header));
}

absl::StatusOr<Document> RecordConverter::Convert(py::handle record) {
  viewed_.clear();
  try {
    return Map(record);
  } catch (const py::error_already_set& error) {
    if (!error.matches(PyExc_UnicodeError)) throw;
    return absl::InvalidArgumentError("a value is not Unicode text: " +
                                      std::string(py::str(error.value())));
  }
}

absl::StatusOr<Document> RecordConverter::Map(py::handle record) {
  if (is_table_) {
    cells_.clear();
    for (const py::handle cell : py::reinterpret_borrow<py::tuple>(record)) {
      cells_.push_back(ToValue(cell));
    }
    return mapper_.MapRow(cells_);
  }
  if (PyUnicode_Check(record.ptr())) return mapper_.MapText({.text = std::string(Utf8(record))});
  if (!PyDict_Check(record.ptr())) return Map(to_record_(record));
  members_.clear();
  for (const auto& [key, value] : py::reinterpret_borrow<py::dict>(record)) {
    members_.push_back({Utf8(py::str(key)), ToValue(value)});
  }
  return mapper_.MapObject(members_);
}

// The common types are converted here, as docsim._records.to_cell would, and the rest by it.
Value RecordConverter::ToValue(py::handle cell) {
  constexpr Value kMissing = {"null", true};
  PyObject* const object = cell.ptr();
  if (PyUnicode_Check(object)) return {Utf8(cell)};
  if (cell.is_none()) return kMissing;
  if (PyLong_CheckExact(object) ||
      (PyFloat_CheckExact(object) && std::isfinite(PyFloat_AS_DOUBLE(object)))) {
    return {Utf8(py::repr(cell)), true, PyFloat_CheckExact(object) != 0};
  }
  const py::tuple converted = to_cell_(cell);
  return {Utf8(converted[0]), converted[1].cast<bool>(), converted[2].cast<bool>()};
}

std::string_view RecordConverter::Utf8(py::handle text) {
  // Asked for a view of other text, Python would keep a UTF-8 copy for as long as the str lives.
  viewed_.push_back(PyUnicode_IS_COMPACT_ASCII(text.ptr())
                        ? py::reinterpret_borrow<py::object>(text)
                        : py::bytes(py::reinterpret_borrow<py::str>(text)));
  return View(viewed_.back());
}

}  // namespace docsim::python
