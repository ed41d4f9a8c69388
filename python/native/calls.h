#ifndef DOCSIM_PYTHON_NATIVE_CALLS_H_
#define DOCSIM_PYTHON_NATIVE_CALLS_H_

#include <pybind11/pybind11.h>

#include <memory>

#include "absl/status/statusor.h"
#include "docsim/work.h"

// How Python calls the library: without the GIL, open to Ctrl-C, and guarded against fork.

namespace docsim::python {

namespace py = pybind11;

// Marks the library as at work, and so perhaps holding a mutex. The child of a fork at such a
// moment could wait for that mutex for ever, so there the constructor raises RuntimeError.
// Made and destroyed with the GIL, which os.fork holds too.
class Busy {
 public:
  Busy();
  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;
  ~Busy();

  static void WatchForks();
  static bool ForkedAtWork();
};

// Such a child must not destroy the library's objects either: a writer's files are the parent's.
struct DeleteUnlessForkedAtWork {
  template <typename T>
  void operator()(T* object) const {
    if (!Busy::ForkedAtWork()) delete object;
  }
};

template <typename T>
using Owned = std::unique_ptr<T, DeleteUnlessForkedAtWork>;

template <typename T>
Owned<T> Own(T object) {
  return Owned<T>(new T(std::move(object)));
}

class GilRelease {
 public:
  GilRelease() = default;
  GilRelease(const GilRelease&) = delete;
  GilRelease& operator=(const GilRelease&) = delete;
  ~GilRelease();

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

// What a NotFound or an AlreadyExists is about, which decides the kind of exception.
enum class Subject { kDocument, kPath };

// Raises the exception of a signal handler if one is pending, else that for `status` if it failed.
void Unwrap(const absl::Status& status, Subject subject = Subject::kDocument);

template <typename T>
T Unwrap(absl::StatusOr<T> result, Subject subject = Subject::kDocument) {
  Unwrap(result.status(), subject);
  return *std::move(result);
}

// `call` must not touch a Python object.
template <typename Call>
auto WithoutGil(const Call& call) {
  const Busy busy;
  const GilRelease release;
  return call();
}

template <typename Call>
auto Run(const Call& call, Subject subject = Subject::kDocument) {
  return Unwrap(WithoutGil(call), subject);
}

// Runs Python's signal handlers and shows progress. False if that raised. Needs the GIL.
bool Attend(uint64_t done, uint64_t total);

// Its progress callback does so now and then, and cancels if that raised.
Work Interruptible(int threads);
// The same while a lock is awaited.
OnWait InterruptibleWait();

}  // namespace docsim::python

#endif  // DOCSIM_PYTHON_NATIVE_CALLS_H_
