// The C++ side of bench/python_overhead.py. Usage: timer INDEX id|text QUERY...
// For each line of input, it runs all the queries and prints the seconds that they took.

#include <chrono>
#include <iostream>

#include "docsim/index.h"

int main(int argc, char** argv) {
  using Clock = std::chrono::steady_clock;
  if (argc < 4) return 2;
  const docsim::Index index = docsim::Index::Open(argv[1]).value();
  const auto make = std::string_view(argv[2]) == "id" ? docsim::Query::Id : docsim::Query::Text;
  std::vector<docsim::Query> queries;
  for (int i = 3; i < argc; ++i) queries.push_back(make(argv[i]));

  for (std::string line; std::getline(std::cin, line);) {
    const Clock::time_point start = Clock::now();
    for (const docsim::Query& query : queries) {
      if (!index.Latest().value().Search(query).ok()) return 1;
    }
    std::cout << std::chrono::duration<double>(Clock::now() - start).count() << '\n' << std::flush;
  }
}
