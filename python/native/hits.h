#ifndef DOCSIM_PYTHON_NATIVE_HITS_H_
#define DOCSIM_PYTHON_NATIVE_HITS_H_

#include <array>
#include <span>

#include "docsim/query.h"
#include "docsim/searcher.h"
#include "python/native/calls.h"

namespace docsim::python {

// Makes the docsim.Hits of one call. All of this needs the GIL, and runs no Python code, since
// every query pays for it.
class HitMaker {
 public:
  static void Prepare();  // while the module loads

  // The arguments must outlive the maker.
  HitMaker(const Searcher& searcher, const SearchOptions& options)
      : searcher_(searcher), options_(options) {}

  static py::object One(const Hit& hit);
  static py::list Terms(std::span<const SharedTerm> terms);
  py::object Many(std::span<const Hit> hits);

  // The columns that a table has even if no hit fills them, as docsim._hits.described takes them.
  // An empty table also gets those that a hit would bring.
  const py::object& Asked(bool is_empty);

 private:
  const Searcher& searcher_;
  const SearchOptions& options_;
  std::array<py::object, 2> asked_;
};

}  // namespace docsim::python

#endif  // DOCSIM_PYTHON_NATIVE_HITS_H_
