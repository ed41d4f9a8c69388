#include "python/native/convert.h"

#include "docsim/json.h"
#include "docsim/record.h"
#include "python/native/keywords.h"
#include "service/json_line.h"
#include "service/replies.h"

namespace docsim::python {
namespace {

py::object Checked(PyObject* object) {
  if (object == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(object);
}

// tuple.__new__(type, values), which is all that a named tuple's constructor does.
py::object NamedTuple(py::handle type, const py::tuple& values) {
  return Checked(PyTuple_Type.tp_new(reinterpret_cast<PyTypeObject*>(type.ptr()),
                                     py::make_tuple(values).ptr(), nullptr));
}

}  // namespace

std::string_view View(py::handle text) {
  if (PyBytes_Check(text.ptr())) return py::reinterpret_borrow<py::bytes>(text);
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
  return {.ids = ToStrings(names[0]), .titles = ToStrings(names[1])};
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

HitMaker::HitMaker(const py::module_& results)
    : hit_(results.attr("Hit")),
      scored_hits_(results.attr("Hits")),
      distant_hits_(results.attr("DistanceHits")),
      shared_term_(results.attr("SharedTerm")),
      parse_json_(py::module_::import("json").attr("loads")) {}

const HitMaker& HitMaker::Get() {
  // Made while the module loads, and never destroyed: that would be after the interpreter's end.
  static const auto* const maker = new HitMaker(py::module_::import("docsim._hits"));
  return *maker;
}

py::list HitMaker::Terms(std::span<const SharedTerm> terms) const {
  py::list list;
  for (const SharedTerm& term : terms) {
    list.append(NamedTuple(shared_term_, py::make_tuple(term.term, term.contribution)));
  }
  return list;
}

py::object HitMaker::One(const Hit& hit) const {
  const py::dict fields;
  for (const Field& field : hit.fields) {
    fields[py::str(field.key)] = field.is_json ? parse_json_(field.value) : py::str(field.value);
  }
  return NamedTuple(
      hit_, py::make_tuple(hit.id, hit.score, hit.title, hit.label, fields, Terms(hit.terms)));
}

py::object HitMaker::Many(std::span<const Hit> hits, Measure measure) const {
  py::list list = (InfoOf(measure).is_distance ? distant_hits_ : scored_hits_)();
  for (const Hit& hit : hits) list.append(One(hit));
  return list;
}

}  // namespace docsim::python
