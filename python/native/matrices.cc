#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "docsim/jobs.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "docsim/vectorizer.h"
#include "python/native/bindings.h"
#include "python/native/calls.h"
#include "python/native/convert.h"
#include "python/native/keywords.h"
#include "service/options.h"

namespace docsim::python {
namespace {

using StoredTerms = std::vector<std::pair<std::string, uint64_t>>;

// From a weighting, min_df and max_df, each an int or a float.
MatrixOptions ToMatrixOptions(const py::tuple& given) {
  const auto frequency = [](py::handle value) {
    return PyFloat_Check(value.ptr()) ? Frequency(value.cast<double>())
                                      : Frequency(value.cast<uint64_t>());
  };
  return {ToOptions(service::kWeighting, given[0]).search.weighting, frequency(given[1]),
          frequency(given[2])};
}

py::tuple FromRows(const Matrix& matrix) {
  return py::make_tuple(ToBytes(matrix.row_starts), ToBytes(matrix.columns),
                        ToBytes(matrix.weights));
}

py::tuple StoredMatrix(const Searcher& searcher, const py::tuple& given,
                       const std::optional<std::vector<std::string>>& ids) {
  const MatrixOptions options = ToMatrixOptions(given);
  const Matrix matrix = Run([&] { return ToMatrix(searcher, options, ids); });
  return py::make_tuple(FromRows(matrix), matrix.terms, matrix.ids);
}

Owned<Vectorizer> VectorizerOf(const Searcher& searcher, const py::tuple& given) {
  const MatrixOptions options = ToMatrixOptions(given);
  return Own(Run([&] { return Vectorizer::Of(searcher, options); }));
}

Owned<Vectorizer> NewVectorizer(const py::dict& keywords, const py::tuple& given,
                                uint64_t documents, const StoredTerms& terms) {
  const Settings settings = Resolve(ToOptions(keywords, service::kSettingOptions).settings);
  const MatrixOptions options = ToMatrixOptions(given);
  Vectorizer::State state{documents};
  for (const auto& [term, df] : terms) state.terms.push_back({term, df});
  return Own(Run([&] { return Vectorizer::Create(settings, options, state); }));
}

py::object ResolvedSettings(const py::dict& keywords) {
  return FromSettings(Resolve(ToOptions(keywords, service::kSettingOptions).settings));
}

void FitTexts(Vectorizer& vectorizer, const py::list& given, int threads) {
  const std::vector<Query> texts = ToQueries(given);
  Run([&] { return vectorizer.Fit(texts, Interruptible(threads)); });
}

py::tuple TransformTexts(Vectorizer& vectorizer, const py::list& given, bool fits, int threads) {
  const std::vector<Query> texts = ToQueries(given);
  return FromRows(Run([&] {
    const Work work = Interruptible(threads);
    return fits ? vectorizer.FitTransform(texts, work) : vectorizer.Transform(texts, work);
  }));
}

std::pair<uint64_t, StoredTerms> StateOf(const Vectorizer& vectorizer) {
  Vectorizer::State state = WithoutGil([&] { return vectorizer.state(); });
  StoredTerms terms;
  for (auto& [term, df] : state.terms) terms.emplace_back(std::move(term), df);
  return {state.documents, std::move(terms)};
}

}  // namespace

void BindMatrices(py::module_& module) {
  module.def("matrix", &StoredMatrix)
      .def("vectorizer_of", &VectorizerOf)
      .def("resolve", &ResolvedSettings);
  py::class_<Vectorizer, Owned<Vectorizer>>(module, "Vectorizer")
      .def(py::init(&NewVectorizer))
      .def("fit", &FitTexts)
      .def("transform", &TransformTexts)
      .def("columns",
           [](Vectorizer& vectorizer) { return Run([&] { return vectorizer.Columns(); }); })
      .def("width", [](Vectorizer& vectorizer) { return Run([&] { return vectorizer.Width(); }); })
      .def("state", &StateOf);
}

}  // namespace docsim::python
