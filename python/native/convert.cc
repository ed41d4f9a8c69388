#include "python/native/convert.h"

#include "docsim/json.h"
#include "docsim/suggest.h"

namespace docsim::python {
namespace {

py::object Checked(PyObject* object) {
  if (object == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(object);
}

template <typename T>
T As(py::handle value, std::string_view name, const char* kind) {
  py::detail::make_caster<T> caster;
  if (caster.load(value, /*convert=*/true)) return py::detail::cast_op<T>(std::move(caster));
  throw py::type_error(std::string(name) + " must be " + kind + ", not " +
                       std::string(py::repr(value)));
}

std::vector<std::string> Strings(py::handle one_or_many) {
  if (py::isinstance<py::str>(one_or_many)) return {std::string(View(one_or_many))};
  // Its values would be passed over.
  if (PyDict_Check(one_or_many.ptr()))
    throw py::type_error("expected a string or a list, not a dict");
  std::vector<std::string> strings;
  for (const py::handle item : one_or_many) strings.emplace_back(View(item));
  return strings;
}

template <typename T>
std::optional<T> Optional(const py::dict& options, const char* key, const char* kind) {
  if (!options.contains(key)) return std::nullopt;
  return As<std::optional<T>>(options[key], key, kind);
}

void SetOption(std::string_view key, py::handle value, SearchOptions& options) {
  if (key == "k") {
    const auto k = As<int64_t>(value, key, "an integer");
    if (k < 1) throw py::value_error("k must be at least 1");
    options.k = k;
  } else if (key == "measure") {
    options.measure = Unwrap(ParseMeasure(View(value)));
  } else if (key == "weighting") {
    options.weighting = ToWeighting(value);
  } else if (key == "min_score") {
    options.min_score = As<std::optional<double>>(value, key, "a number");
  } else if (key == "max_distance") {
    options.max_distance = As<std::optional<double>>(value, key, "a number");
  } else if (key == "where") {
    options.where = ToConditions(value);
  } else if (key == "fields") {
    if (!value.is_none()) options.fields = Strings(value);
  } else if (key == "explain") {
    options.explain = As<bool>(value, key, "True or False");
  } else {
    const std::string known[] = {"k",     "measure", "weighting", "min_score", "max_distance",
                                 "where", "fields",  "explain"};
    throw py::type_error("unknown option \"" + std::string(key) + "\"." + DidYouMean(key, known));
  }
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

py::str Message(const absl::Status& status) {
  return Printable({status.message().data(), status.message().size()});
}

std::optional<Weighting> ToWeighting(py::handle name) {
  if (name.is_none()) return std::nullopt;
  return Unwrap(ParseWeighting(View(name)));
}

SearchOptions ToSearchOptions(const py::dict& options) {
  SearchOptions search;
  for (const auto& [key, value] : options) SetOption(View(key), value, search);
  return search;
}

std::vector<Condition> ToConditions(py::handle where) {
  std::vector<Condition> conditions;
  if (where.is_none()) return conditions;
  if (py::isinstance<py::str>(where)) return {Unwrap(ParseCondition(View(where)))};
  const py::object given = py::module_::import("docsim._options").attr("native_where")(where);
  for (const py::handle one : given) {
    if (py::isinstance<py::str>(one)) {
      conditions.push_back(Unwrap(ParseCondition(View(one))));
      continue;
    }
    auto [key, bounds] =
        one.cast<std::pair<std::string, std::vector<std::pair<std::string, bool>>>>();
    Condition& any = conditions.emplace_back(Condition{std::move(key), Condition::Op::kIn});
    for (auto& [value, quoted] : bounds)
      any.parts.push_back({.value = std::move(value), .quoted = quoted});
  }
  return conditions;
}

void WarnOf(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    // The level is that of the line that called the package.
    if (PyErr_WarnEx(PyExc_UserWarning, warning.c_str(), 2) != 0) throw py::error_already_set();
  }
}

Query ToQuery(py::handle query) {
  if (!py::isinstance<py::tuple>(query)) return Query::Text(std::string(View(query)));
  const auto names = py::reinterpret_borrow<py::tuple>(query);
  return {.ids = Strings(names[0]), .titles = Strings(names[1])};
}

std::vector<Query> ToQueries(const py::list& queries) {
  std::vector<Query> converted;
  converted.reserve(queries.size());
  for (const py::handle query : queries) converted.push_back(ToQuery(query));
  return converted;
}

SettingsRequest ToSettingsRequest(const py::dict& settings) {
  SettingsRequest request{.stem = Optional<std::string>(settings, "stem", "a language"),
                          .ngrams = Optional<int>(settings, "ngrams", "an integer")};
  if (settings.contains("preset")) request.preset = Unwrap(ParsePreset(View(settings["preset"])));
  if (!settings.contains("stop_words")) return request;
  const py::object words = settings["stop_words"];
  if (py::isinstance<py::list>(words)) {
    request.stop_words = {StopWords::Kind::kCustom, Strings(words)};
  } else {
    const std::string_view name = View(words);
    request.stop_words = Run([&] { return LoadStopWords(name); }, Subject::kPath);
  }
  return request;
}

InputOptions ToInputOptions(const py::dict& options) {
  const auto name = [&](const char* key) { return Optional<std::string>(options, key, "a name"); };
  InputOptions input{.encoding = name("encoding").value_or(""),
                     .columns = {.id = name("id"), .title = name("title"), .label = name("label")},
                     .limit = Optional<uint64_t>(options, "limit", "a count")};
  if (const auto format = name("format")) input.format = Unwrap(ParseFormat(*format));
  if (options.contains("text")) input.columns.text = Strings(options["text"]);
  if (options.contains("set")) input.set = options["set"].cast<RecordMapper::Assignments>();
  return input;
}

py::dict FromSettings(const Settings& settings) {
  py::dict described;
  described["preset"] = Name(settings.preset);
  if (settings.stop_words.kind == StopWords::Kind::kCustom) {
    described["stop_words"] = settings.stop_words.words;
  } else {
    const bool english = settings.stop_words.kind == StopWords::Kind::kEnglish;
    described["stop_words"] = english ? "english" : "none";
  }
  described["stem"] = settings.stem.empty() ? std::nullopt : std::optional(settings.stem);
  described["ngrams"] = settings.ngrams;
  return described;
}

py::tuple FromComparison(const Comparison& comparison) {
  return py::make_tuple(comparison.cosine, comparison.euclidean, comparison.jaccard);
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
  py::list list = (measure == Measure::kEuclidean ? distant_hits_ : scored_hits_)();
  for (const Hit& hit : hits) list.append(One(hit));
  return list;
}

}  // namespace docsim::python
