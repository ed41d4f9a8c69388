#include "python/native/calls.h"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "docsim/message.h"
#include "python/native/convert.h"

namespace docsim::python {
namespace {

using Clock = std::chrono::steady_clock;

// Taking the GIL from a running thread costs 5 ms, so this bounds the loss at a tenth.
constexpr std::chrono::milliseconds kBetweenSignalChecks{50};

// A fork is an event of the whole process, and RocksDB and ICU have process-wide mutexes.
std::atomic<int> calls_at_work = 0;
bool forked_at_work = false;

// RocksDB's static destructors would wait for threads that stayed in the parent, or free what a
// daemon thread still uses. Exit handlers run newest first, so this one comes before them.
void SkipStaticDestructors() {
  const auto leave = [](int code, void* /*argument*/) {
    std::fflush(nullptr);
    std::_Exit(code);
  };
  if (forked_at_work || calls_at_work > 0) on_exit(leave, nullptr);
}

// At shutdown, Python before 3.14 unwinds a daemon thread that asks for the GIL, which would run
// destructors without it. Here the thread sleeps instead, as in later versions.
void TakeGil(PyThreadState* thread) {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    while (true) pause();
  }
}

}  // namespace

Busy::Busy() {
  if (forked_at_work) {
    throw std::runtime_error(
        "docsim cannot be used in this process: it was forked in the middle of a docsim call, and "
        "may hold locks that nobody will release. Fork between calls, or start processes with "
        "multiprocessing's \"spawn\" or \"forkserver\" method");
  }
  ++calls_at_work;
}

Busy::~Busy() { --calls_at_work; }

void Busy::WatchForks() {
  pthread_atfork(nullptr, nullptr, [] { forked_at_work |= calls_at_work > 0; });
  Py_AtExit(SkipStaticDestructors);
}

bool Busy::ForkedAtWork() { return forked_at_work; }

GilRelease::~GilRelease() { TakeGil(state_); }

void Unwrap(const absl::Status& status, Subject subject) {
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  if (status.ok()) return;
  const py::object error =
      py::module_::import("docsim._errors")
          .attr("from_status")(absl::StatusCodeToString(status.code()), InPython(Message(status)),
                               subject == Subject::kPath);
  PyErr_SetObject(py::type::handle_of(error).ptr(), error.ptr());
  throw py::error_already_set();
}

bool Attend(uint64_t done, uint64_t total) {
  if (PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0) return false;
  try {
    py::module_::import("docsim._progress").attr("report")(done, total);
  } catch (py::error_already_set& error) {
    error.restore();
    return false;
  }
  return true;
}

Work Interruptible(int threads) {
  return {threads, [thread = PyGILState_GetThisThreadState(), last = Clock::now()](
                       uint64_t done, uint64_t total) mutable {
            if (Clock::now() - last < kBetweenSignalChecks) return true;
            if (thread == nullptr) return false;  // the interpreter has ended
            TakeGil(thread);
            const bool quiet = Attend(done, total);
            PyEval_SaveThread();
            last = Clock::now();
            return quiet;
          }};
}

OnWait InterruptibleWait() {
  return [work = Interruptible(1)](std::chrono::duration<double>) { return work.progress(0, 0); };
}

}  // namespace docsim::python
