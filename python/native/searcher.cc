#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/condition.h"
#include "docsim/dedupe.h"
#include "docsim/index.h"
#include "docsim/jobs.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "python/native/bindings.h"
#include "python/native/calls.h"
#include "python/native/checked.h"
#include "python/native/convert.h"
#include "python/native/hit_table.h"
#include "python/native/hits.h"
#include "python/native/keywords.h"
#include "service/options.h"

namespace docsim::python {
namespace {

// One call from Python and one release of the GIL, since a query takes only microseconds.
py::object Search(const Index& index, py::handle given, const py::dict& keywords) {
  const Query query = ToQuery(given);
  const SearchOptions options = ToOptions(keywords, service::kSearchOptions).search;
  Subject subject = Subject::kPath;
  std::vector<std::string> name_keys;
  std::vector<std::string> warnings;
  auto hits = WithoutGil([&]() -> absl::StatusOr<std::vector<Hit>> {
    ASSIGN_OR_RETURN(const Searcher searcher, index.Latest());
    subject = Subject::kDocument;
    ASSIGN_OR_RETURN(warnings, searcher.Warnings(options));
    ASSIGN_OR_RETURN(std::vector<Hit> found, searcher.Search(query, options));
    if (const auto advice = searcher.Advice(query, !found.empty(), options))
      warnings.push_back(advice->Spell(AsKeyword));
    if (found.empty()) {
      ASSIGN_OR_RETURN(name_keys, searcher.NameKeys());
    }
    return found;
  });
  WarnOf(warnings);
  return HitMaker(options, std::move(name_keys)).Many(Unwrap(std::move(hits), subject));
}

// The hits of each query; with `skip_bad`, the message for each that failed, by its position; and
// an empty list like those.
py::tuple SearchMany(const Searcher& searcher, const py::list& queries, const py::dict& keywords,
                     bool skip_bad, int threads) {
  const SearchOptions options = CheckedOptions(searcher, keywords);
  const std::vector<Query> asked = CheckedQueries(searcher, queries, options);
  std::vector<std::vector<Hit>> answers(asked.size());
  std::vector<std::pair<size_t, absl::Status>> failures;
  const auto keep = [&](size_t i, absl::StatusOr<std::vector<Hit>> hits) -> absl::Status {
    if (skip_bad && (absl::IsInvalidArgument(hits.status()) || absl::IsNotFound(hits.status()))) {
      failures.emplace_back(i, hits.status());
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(answers[i], std::move(hits));
    return absl::OkStatus();
  };
  Run([&] { return searcher.SearchEach(asked, options, keep, Interruptible(threads)); });
  HitMaker maker(options, NameKeysOf(searcher));
  py::list results;
  for (const std::vector<Hit>& hits : answers) results.append(maker.Many(hits));
  const py::dict bad;
  for (const auto& [i, error] : failures) bad[py::int_(i)] = InPython(Message(error));
  return py::make_tuple(results, bad, maker.Many({}));
}

py::tuple AllNeighbors(const Searcher& searcher, const py::dict& keywords, py::handle part,
                       int threads) {
  const Shard shard = ToOptions(service::kShard, part).shard;
  const SearchOptions options = CheckedOptions(searcher, keywords);
  std::vector<std::string> ids;
  MissingValues missing(options);
  Run([&] { return missing.AddAll(searcher); });
  if (const auto advice = missing.Advice()) WarnOf(std::vector{*advice});
  std::vector<uint32_t> rows;
  HitTable table(searcher, options);
  Run([&]() -> absl::Status {
    ASSIGN_OR_RETURN(ids, searcher.Select({}));
    for (const std::string& id : ids) table.NumberOf(id);
    const auto visit = [&](std::string_view id, std::span<const Hit> hits) {
      rows.push_back(table.NumberOf(std::string(id)));
      table.AddRow(hits);
      return absl::OkStatus();
    };
    return Neighbors(searcher, options, shard, visit, Interruptible(threads));
  });
  return py::make_tuple(ids, ToBytes(rows), table.ToPython());
}

py::bytearray AllScores(const Searcher& searcher, py::handle given, const py::dict& keywords) {
  const Query query = ToQuery(given);
  const SearchOptions options =
      ToOptions(keywords, service::Join(service::kMeasure, service::kWeighting)).search;
  return ToBytes(Run([&] { return searcher.Scores(query, options.measure, options.weighting); }));
}

py::list Copies(const Searcher& searcher, const py::dict& keywords, bool spares_textless,
                int threads) {
  service::Options given =
      ToOptions(keywords, service::Join(service::kDuplicateOptions, service::kPreference));
  given.preference.spares_textless = spares_textless;
  WarnOfConditions(searcher, given.search.where);
  return FromCopies(Run([&] {
    return ListCopies(searcher, given.ForDuplicates(), given.preference, Interruptible(threads));
  }));
}

DuplicateOptions ToDuplicateOptions(const Searcher& searcher, const py::dict& keywords) {
  DuplicateOptions options = ToOptions(keywords, service::kDuplicateOptions).ForDuplicates();
  WarnOfConditions(searcher, options.where);
  return options;
}

auto Groups(const Searcher& searcher, const py::dict& keywords, int threads) {
  const DuplicateOptions options = ToDuplicateOptions(searcher, keywords);
  return Run([&] { return DuplicateGroups(searcher, options, Interruptible(threads)); });
}

auto Pairs(const Searcher& searcher, const py::dict& keywords, int threads) {
  const DuplicateOptions options = ToDuplicateOptions(searcher, keywords);
  std::vector<std::tuple<std::string, std::string, double>> pairs;
  const auto visit = [&](std::string_view a, std::string_view b, double score) {
    pairs.emplace_back(a, b, score);
    return absl::OkStatus();
  };
  Run([&] { return DuplicatePairs(searcher, options, visit, Interruptible(threads)); });
  return pairs;
}

py::tuple ComparePair(const Searcher& searcher, std::string_view a, std::string_view b,
                      py::handle name) {
  const auto weighting = ToOptions(service::kWeighting, name).search.weighting;
  return FromComparison(Run([&] { return searcher.Compare(a, b, weighting); }));
}

py::str Get(const Searcher& searcher, std::string_view id) {
  return DocumentJson(Run([&] { return searcher.Get(id); }));
}

py::list Vector(const Searcher& searcher, std::string_view id, py::handle name) {
  const auto weighting = ToOptions(service::kWeighting, name).search.weighting;
  py::list terms;
  for (const WeightedTerm& term : Run([&] { return searcher.Vector(id, weighting); })) {
    terms.append(py::make_tuple(term.term, term.count, term.weight));
  }
  return terms;
}

py::dict Terms(const Searcher& searcher) {
  py::dict terms;
  for (const TermFrequency& term : Run([&] { return searcher.Terms(); })) {
    terms[py::str(term.term)] = term.df;
  }
  return terms;
}

std::vector<std::string> Select(const Searcher& searcher, py::handle where) {
  const std::vector<Condition> conditions = ToOptions(service::kWhere, where).search.where;
  WarnOfConditions(searcher, conditions);
  return Run([&] { return searcher.Select(conditions); });
}

void WriteMatrix(const Searcher& searcher, const std::string& folder, py::handle name) {
  const auto weighting = ToOptions(service::kWeighting, name).search.weighting;
  Run([&] { return ExportMatrix(searcher, folder, weighting); }, Subject::kPath);
}

py::tuple Statistics(const Searcher& searcher) {
  const Stats stats = WithoutGil([&] { return searcher.stats(); });
  return py::make_tuple(stats.documents, stats.empty, stats.terms, stats.bytes, stats.segments,
                        stats.generation, stats.commit, FromSettings(stats.settings), stats.time,
                        Run([&] { return searcher.Keys(); }));
}

void RequireSettings(const Searcher& searcher, const py::dict& keywords) {
  Unwrap(
      CheckSettings(ToOptions(keywords, service::kSettingOptions).settings, searcher.settings()));
}

std::vector<std::string> StoredTokens(const Searcher& searcher, py::handle given) {
  return Run([&, text = View(given)] { return Tokens(searcher.settings(), text); });
}

Owned<Index> Open(const std::string& path, const py::dict& resources) {
  const OpenOptions options = ToOptions(resources, kResourceOptions).open;
  return Own(Run([&] { return Index::Open(path, options); }, Subject::kPath));
}

Owned<Searcher> Latest(const Index& index) {
  return Own(Run([&] { return index.Latest(); }, Subject::kPath));
}

}  // namespace

void BindSearcher(py::module_& module) {
  py::class_<Searcher, Owned<Searcher>>(module, "Searcher")
      .def("search_many", &SearchMany)
      .def("neighbors", &AllNeighbors)
      .def("duplicate_groups", &Groups)
      .def("duplicate_pairs", &Pairs)
      .def("compare", &ComparePair)
      .def("get", &Get)
      .def("vector", &Vector)
      .def("terms", &Terms)
      .def("select", &Select)
      .def("scores", &AllScores)
      .def("copies", &Copies)
      .def("commit", [](const Searcher& searcher) { return searcher.stats().commit; })
      .def("export_matrix", &WriteMatrix)
      .def("require_settings", &RequireSettings)
      .def("tokens", &StoredTokens)
      .def("stop_words", [](const Searcher& searcher) { return StopWordsOf(searcher.settings()); })
      .def("preset", [](const Searcher& searcher) { return Name(searcher.settings().preset); })
      .def("size", [](const Searcher& searcher) { return searcher.stats().documents; })
      .def("stats", &Statistics);
  py::class_<Index, Owned<Index>>(module, "Index")
      .def(py::init(&Open))
      .def("latest", &Latest)
      .def("search", &Search);
}

}  // namespace docsim::python
