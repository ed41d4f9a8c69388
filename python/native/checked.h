#ifndef DOCSIM_PYTHON_NATIVE_CHECKED_H_
#define DOCSIM_PYTHON_NATIVE_CHECKED_H_

#include <span>
#include <vector>

#include "docsim/condition.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "python/native/calls.h"
#include "service/options.h"

namespace docsim::python {

// These issue the library's warnings about their arguments as Python's.

void WarnOfConditions(const Searcher& searcher, std::span<const Condition> where);
SearchOptions CheckedOptions(const Searcher& searcher, const py::dict& keywords,
                             std::span<const service::Option> known = service::kSearchOptions);
std::vector<Query> CheckedQueries(const Searcher& searcher, const py::list& given,
                                  const SearchOptions& options);

}  // namespace docsim::python

#endif  // DOCSIM_PYTHON_NATIVE_CHECKED_H_
