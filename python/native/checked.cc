#include "python/native/checked.h"

#include <optional>

#include "python/native/convert.h"
#include "python/native/keywords.h"
#include "service/options.h"

namespace docsim::python {

void WarnOfConditions(const Searcher& searcher, std::span<const Condition> where) {
  if (!where.empty()) WarnOf(Run([&] { return searcher.Warnings(where); }));
}

SearchOptions CheckedOptions(const Searcher& searcher, const py::dict& keywords,
                             std::span<const service::Option> known) {
  SearchOptions options = ToOptions(keywords, known).search;
  WarnOf(Run([&] { return searcher.Warnings(options); }));
  return options;
}

// In bulk, a text without terms is no surprise, but a first record without a text is.
std::vector<Query> CheckedQueries(const Searcher& searcher, const py::list& given,
                                  const SearchOptions& options) {
  std::vector<Query> queries = ToQueries(given);
  if (const auto advice =
          queries.empty() ? std::nullopt : searcher.Advice(queries[0], /*has_hits=*/true))
    WarnOf(std::vector{*advice});
  MissingValues missing(options);
  for (const Query& query : queries) missing.Add(query);
  if (const auto advice = missing.Advice()) WarnOf(std::vector{*advice});
  return queries;
}

}  // namespace docsim::python
