#ifndef DOCSIM_PYTHON_NATIVE_KEYWORDS_H_
#define DOCSIM_PYTHON_NATIVE_KEYWORDS_H_

#include <pybind11/pybind11.h>

#include <array>
#include <span>
#include <string>

#include "docsim/message.h"
#include "python/native/calls.h"  // for py
#include "service/option.h"
#include "service/options.h"

// Keyword arguments -> the options of service/options.h. All of this needs the GIL.

namespace docsim::python {

// What `docsim.open` takes beside the settings.
inline constexpr std::array kResourceOptions = {service::kThreads, service::kWait, service::kMemory,
                                                service::kCacheBytes};

// As a keyword argument: `min_score`, `replace=True`, `measure="euclidean"`.
std::string AsKeyword(const OptionName& option);

// TypeError for a keyword that is not among `known`, or a value of the wrong type. None is the
// default.
service::Options ToOptions(const py::dict& keywords, std::span<const service::Option> known);

// The same for one option.
service::Options ToOptions(const service::Option& option, py::handle value);

// From an id or a title, several, a dict of their weights, or None.
service::OptionValue ToDocuments(py::handle given);

}  // namespace docsim::python

#endif  // DOCSIM_PYTHON_NATIVE_KEYWORDS_H_
