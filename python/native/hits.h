#ifndef DOCSIM_PYTHON_NATIVE_HITS_H_
#define DOCSIM_PYTHON_NATIVE_HITS_H_

#include <array>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "docsim/query.h"
#include "docsim/searcher.h"
#include "python/native/calls.h"

namespace docsim::python {

// Makes the docsim.Hits of one call. It needs the GIL. Every query pays for this, so it calls no
// constructor of Python's.
class HitMaker {
 public:
  static void Prepare();  // while the module loads

  // `name_keys` are those of Searcher::NameKeys; only a list without hits needs them.
  HitMaker(const SearchOptions& options, std::vector<std::string> name_keys)
      : options_(options), name_keys_(std::move(name_keys)) {}

  static py::object One(const Hit& hit);
  static py::list Terms(std::span<const SharedTerm> terms);
  static py::object ReasonsOf(const Reasons* reasons);
  py::object Many(std::span<const Hit> hits);

  // The columns that a table has even if no hit fills them, as docsim._hits.described takes them.
  // An empty table also gets those that a hit would bring.
  const py::object& Asked(bool is_empty);

 private:
  const SearchOptions& options_;
  std::vector<std::string> name_keys_;
  std::array<py::object, 2> asked_;
};

inline std::vector<std::string> NameKeysOf(const Searcher& searcher) {
  return Run([&] { return searcher.NameKeys(); });
}

}  // namespace docsim::python

#endif  // DOCSIM_PYTHON_NATIVE_HITS_H_
