#include "python/native/convert.h"

#include "docsim/json.h"
#include "docsim/record.h"
#include "python/native/keywords.h"
#include "service/json_line.h"
#include "service/replies.h"
#include "service/setters.h"

namespace docsim::python {

py::object Checked(PyObject* object) {
  if (object == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(object);
}

std::string_view View(py::handle text) {
  if (PyBytes_Check(text.ptr()))
    return {PyBytes_AS_STRING(text.ptr()), static_cast<size_t>(PyBytes_GET_SIZE(text.ptr()))};
  if (!PyUnicode_Check(text.ptr())) {
    throw py::type_error("expected a string, not " + std::string(py::repr(text)));
  }
  Py_ssize_t size = 0;
  const char* data = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (data == nullptr) throw py::error_already_set();
  return {data, static_cast<size_t>(size)};
}

py::str Printable(std::string_view text) {
  return Checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace"));
}

py::str InPython(const Message& message) { return Printable(message.Spell(AsKeyword)); }

std::vector<std::string> ToStrings(py::handle one_or_many) {
  if (py::isinstance<py::str>(one_or_many)) return {std::string(View(one_or_many))};
  // Its values would be passed over.
  if (PyDict_Check(one_or_many.ptr()))
    throw py::type_error("expected a string or a list, not a dict");
  std::vector<std::string> strings;
  for (const py::handle item : one_or_many) strings.emplace_back(View(item));
  return strings;
}

void WarnOf(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    // The level is that of the line that called the package.
    if (PyErr_WarnEx(PyExc_UserWarning, warning.c_str(), 2) != 0) throw py::error_already_set();
  }
}

void WarnOf(const std::vector<Message>& warnings) {
  for (const Message& warning : warnings) WarnOf(std::vector{std::string(InPython(warning))});
}

Document ToRecord(py::handle record) {
  const py::tuple cell = py::module_::import("docsim._records").attr("to_cell")(record);
  return Unwrap(ParseRecord(View(cell[0])));
}

Query ToQuery(py::handle query) {
  if (PyDict_Check(query.ptr())) return Query::Record(ToRecord(query));
  if (!py::isinstance<py::tuple>(query)) return Query::Text(std::string(View(query)));
  const auto names = py::reinterpret_borrow<py::tuple>(query);
  Query named;
  service::OptionValue ids = ToDocuments(names[0]);
  service::OptionValue titles = ToDocuments(names[1]);
  Unwrap(service::PutDocuments(ids, named.ids, &named.id_weights));
  Unwrap(service::PutDocuments(titles, named.titles, &named.title_weights));
  return named;
}

std::vector<Query> ToQueries(const py::list& queries) {
  std::vector<Query> converted;
  converted.reserve(queries.size());
  for (const py::handle query : queries) converted.push_back(ToQuery(query));
  return converted;
}

py::object FromSettings(const Settings& settings) {
  std::string json;
  {
    service::JsonLine line(json);
    service::AppendSettings(settings, line);
  }
  return py::module_::import("json").attr("loads")(json);
}

py::tuple FromComparison(const Comparison& comparison) {
  return py::make_tuple(comparison.cosine, comparison.euclidean, comparison.jaccard);
}

py::list FromCopies(std::span<const Copy> copies) {
  py::list list;
  for (const Copy& copy : copies) list.append(py::make_tuple(copy.id, copy.similar_to, copy.score));
  return list;
}

py::str DocumentJson(const Document& document) {
  std::string json;
  AppendJson(document, json);
  return {json};
}

}  // namespace docsim::python
