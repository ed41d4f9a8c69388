#ifndef DOCSIM_PYTHON_NATIVE_BINDINGS_H_
#define DOCSIM_PYTHON_NATIVE_BINDINGS_H_

#include <pybind11/pybind11.h>

// The parts of docsim._native, which python/docsim/_native.pyi describes. Paths arrive as bytes.

namespace docsim::python {

void BindJudging(pybind11::module_& module);
void BindMatcher(pybind11::module_& module);
void BindMatrices(pybind11::module_& module);
void BindSearcher(pybind11::module_& module);
void BindWriter(pybind11::module_& module);

}  // namespace docsim::python

#endif  // DOCSIM_PYTHON_NATIVE_BINDINGS_H_
