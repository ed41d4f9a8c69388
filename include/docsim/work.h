#ifndef DOCSIM_WORK_H_
#define DOCSIM_WORK_H_

#include <chrono>
#include <cstdint>
#include <functional>

// Errors, throughout the library, are classed by what the caller must do next:
//
//   InvalidArgument     correct the input or an option
//   NotFound            name a document, title, file, index or backup that exists
//   AlreadyExists       choose another id or folder, or ask to replace
//   FailedPrecondition  the folder or its settings do not suit the call
//   Unavailable         another writer holds the index: try again later
//   DataLoss            the index or backup is damaged: restore a backup, or salvage
//   Unimplemented       a newer docsim wrote it: upgrade
//   Aborted             the folder was moved, replaced or deleted meanwhile: see what is there
//   Cancelled           the progress callback returned false
//   Internal            the system failed (a full disk, an I/O error): fix that and repeat the call
//
// An error names options as data; see docsim/message.h.

namespace docsim {
//

// Called again and again while a call waits for a lock. Returning false cancels the call.
using OnWait = std::function<bool(std::chrono::duration<double> waited)>;

// How a long call runs.
struct Work {
  int threads = 0;  // at most this many; 0 is every core that the process has time on

  // Called now and then on the calling thread. Returning false cancels the call.
  std::function<bool(uint64_t done, uint64_t total)> progress;
};

}  // namespace docsim

#endif  // DOCSIM_WORK_H_
