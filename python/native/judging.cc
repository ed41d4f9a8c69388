#include <optional>
#include <string>
#include <vector>

#include "docsim/jobs.h"
#include "docsim/searcher.h"
#include "docsim/truth.h"
#include "python/native/bindings.h"
#include "python/native/calls.h"
#include "python/native/checked.h"
#include "python/native/convert.h"
#include "python/native/hits.h"
#include "python/native/keywords.h"
#include "service/options.h"

namespace docsim::python {
namespace {

py::list Votes(const Searcher& searcher, const py::list& given, const py::dict& keywords,
               int threads) {
  const SearchOptions options = ToOptions(keywords, service::kClassifyOptions).ForClassify();
  WarnOfConditions(searcher, options.where);
  const std::vector<Query> queries = CheckedQueries(searcher, given, options);
  HitMaker maker(options, NameKeysOf(searcher));
  py::list votes;
  for (const Classification& vote :
       Run([&] { return Classify(searcher, queries, options, Interruptible(threads)); })) {
    votes.append(py::make_tuple(vote.label, vote.confidence, maker.Many(vote.hits)));
  }
  return votes;
}

py::tuple Figures(const Searcher& searcher, const py::dict& keywords, int threads) {
  const SearchOptions options = CheckedOptions(searcher, keywords, service::kEvalOptions);
  const Evaluation all = Run([&] { return Evaluate(searcher, options, Interruptible(threads)); });
  py::list labels;
  for (const LabelFigures& one : all.labels) {
    labels.append(
        py::make_tuple(one.label, one.documents, one.precision_at_k, one.precision, one.recall));
  }
  const py::dict confusion;
  for (const ConfusionCell& cell : all.confusion) {
    confusion[py::make_tuple(cell.label, cell.predicted)] = cell.documents;
  }
  return py::make_tuple(all.documents, all.precision_at_k, all.accuracy, labels, confusion);
}

// `given` is a path as bytes, or JSON as a str. `records` are the queries, unless it is None.
py::tuple FiguresByTruth(const Searcher& searcher, py::handle given,
                         const std::optional<py::list>& records, bool missing_ok,
                         const py::dict& keywords, int threads) {
  const SearchOptions search = CheckedOptions(searcher, keywords, service::kEvalOptions);
  TruthOptions options{.missing_ok = missing_ok};
  if (records) {
    options.records.emplace();
    for (Query& query : CheckedQueries(searcher, *records, search))
      Unwrap(options.AddRecord(std::move(query.record.value())));
  }
  const auto read = [&, is_path = py::isinstance<py::bytes>(given),
                     text = std::string(View(given))] {
    return is_path ? ReadTruth(searcher, text, options) : ParseTruth(searcher, text, options);
  };
  const KnownPairs truth = Run(read, Subject::kPath);
  const Retrieval all =
      Run([&] { return EvaluateTruth(searcher, truth, search, options, Interruptible(threads)); });
  return py::make_tuple(all.queries, all.pairs, all.missing, all.ndcg, all.recall_at_k,
                        all.precision_at_k, all.first_right, all.mrr);
}

}  // namespace

void BindJudging(py::module_& module) {
  module.def("classify", &Votes).def("evaluate", &Figures).def("evaluate_truth", &FiguresByTruth);
}

}  // namespace docsim::python
