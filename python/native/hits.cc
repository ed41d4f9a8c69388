#include "python/native/hits.h"

#include <string>
#include <vector>

#include "docsim/document.h"
#include "python/native/convert.h"
#include "service/json_line.h"
#include "service/replies.h"

namespace docsim::python {
namespace {

struct HitTypes {
  py::module_ module = py::module_::import("docsim._hits");
  py::object hit = module.attr("Hit");
  py::object scored_hits = module.attr("Hits");
  py::object distant_hits = module.attr("DistanceHits");
  py::object shared_term = module.attr("SharedTerm");
  py::object parse_json = py::module_::import("json").attr("loads");
};

const HitTypes& Types() {
  // Never destroyed: that would be after the interpreter's end.
  static const auto* const types = new HitTypes;
  return *types;
}

// tuple.__new__(type, values), which is all that a named tuple's constructor does.
py::object NamedTuple(py::handle type, const py::tuple& values) {
  return Checked(PyTuple_Type.tp_new(reinterpret_cast<PyTypeObject*>(type.ptr()),
                                     py::make_tuple(values).ptr(), nullptr));
}

}  // namespace

void HitMaker::Prepare() { Types(); }

py::list HitMaker::Terms(std::span<const SharedTerm> terms) {
  py::list list;
  for (const SharedTerm& term : terms) {
    list.append(NamedTuple(Types().shared_term, py::make_tuple(term.term, term.contribution)));
  }
  return list;
}

py::object HitMaker::ReasonsOf(const Reasons* reasons) {
  if (reasons == nullptr) return py::none();
  std::string json;
  {
    service::JsonLine line(json);
    service::AppendReasons(*reasons, line);
  }
  return Types().parse_json(json, py::arg("parse_int") = py::type::of(py::float_()));
}

py::object HitMaker::One(const Hit& hit) {
  const py::dict fields;
  for (const Field& field : hit.fields) {
    fields[py::str(field.key)] =
        field.is_json ? Types().parse_json(field.value) : py::str(field.value);
  }
  return NamedTuple(
      Types().hit, py::make_tuple(hit.id, hit.score, hit.title, hit.label, fields, Terms(hit.terms),
                                  hit.similarity, hit.weight, ReasonsOf(hit.reasons.get())));
}

py::object HitMaker::Many(std::span<const Hit> hits) {
  py::list list =
      (InfoOf(options_.measure).is_distance ? Types().distant_hits : Types().scored_hits)();
  for (const Hit& hit : hits) list.append(One(hit));
  list.attr("_asked") = Asked(hits.empty());
  return list;
}

const py::object& HitMaker::Asked(bool is_empty) {
  py::object& asked = asked_[is_empty];
  if (asked) return asked;
  std::vector<std::string> columns;
  if (is_empty) columns = name_keys_;
  for (const std::string& key : options_.fields) {
    if (key != "id") columns.push_back(IsNameKey(key) ? key : "." + key);
  }
  if (options_.recent) columns.emplace_back("similarity");
  if (options_.explain) columns.emplace_back("terms");
  const bool chooses =
      !options_.same.empty() || options_.recent || options_.distinct || options_.expand;
  if (options_.explain && chooses) columns.emplace_back("reasons");
  return asked = py::tuple(py::cast(columns));
}

}  // namespace docsim::python
