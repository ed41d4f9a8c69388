// The C++ side of bench/python_overhead.py and bench/interfaces.py.
//
//   timer INDEX KIND QUERY...
//
// KIND is text, id, or the key of an option to give a query by id. For each line of input, it runs
// all the queries and prints the seconds that they took.

#include <chrono>
#include <iostream>

#include "docsim/index.h"

namespace {

docsim::SearchOptions OptionsOf(std::string_view kind) {
  docsim::SearchOptions options{.explain = kind == "explain", .expand = kind == "expand"};
  if (kind == "where") options.where = {docsim::ParseCondition("day>=2026-01-01").value()};
  if (kind == "fields") options.fields = {"day"};
  if (kind == "same") options.same = {"label"};
  if (kind == "recent") options.recent = docsim::ParseRecent("day:30d").value();
  if (kind == "distinct") options.distinct = 0.9;
  return options;
}

}  // namespace

int main(int argc, char** argv) {
  using Clock = std::chrono::steady_clock;
  if (argc < 4) return 2;
  const docsim::Index index = docsim::Index::Open(argv[1]).value();
  const auto make = std::string_view(argv[2]) == "text" ? docsim::Query::Text : docsim::Query::Id;
  const docsim::SearchOptions options = OptionsOf(argv[2]);
  std::vector<docsim::Query> queries;
  for (int i = 3; i < argc; ++i) queries.push_back(make(argv[i]));

  for (std::string line; std::getline(std::cin, line);) {
    const Clock::time_point start = Clock::now();
    for (const docsim::Query& query : queries) {
      if (!index.Latest().value().Search(query, options).ok()) return 1;
    }
    std::cout << std::chrono::duration<double>(Clock::now() - start).count() << '\n' << std::flush;
  }
}
