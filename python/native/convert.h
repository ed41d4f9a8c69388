#ifndef DOCSIM_PYTHON_NATIVE_CONVERT_H_
#define DOCSIM_PYTHON_NATIVE_CONVERT_H_

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "docsim/dedupe.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/settings.h"

// Python's values to the library's, and back. All of this needs the GIL.

namespace docsim::python {

// Takes over a new reference; raises if it is null.
py::object Checked(PyObject* object);

// The UTF-8 of a str, or the content of a bytes; valid as long as `text` is.
std::string_view View(py::handle text);

// Text that may quote a file name or other bytes that are not UTF-8.
py::str Printable(std::string_view text);
// With its options as keyword arguments.
py::str InPython(const Message& message);

// From a string, or an iterable of them.
std::vector<std::string> ToStrings(py::handle one_or_many);

// Issues the library's warnings as Python's.
void WarnOf(const std::vector<std::string>& warnings);
void WarnOf(const std::vector<Message>& warnings);

Document ToRecord(py::handle record);  // from a dict

// From a text, a dict, or a tuple of ids and titles as ToDocuments takes them.
Query ToQuery(py::handle query);
std::vector<Query> ToQueries(const py::list& queries);

py::object FromSettings(const Settings& settings);
py::tuple FromComparison(const Comparison& comparison);
py::list FromCopies(std::span<const Copy> copies);
py::str DocumentJson(const Document& document);

template <typename T>
py::bytearray ToBytes(const std::vector<T>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

}  // namespace docsim::python

#endif  // DOCSIM_PYTHON_NATIVE_CONVERT_H_
