#ifndef DOCSIM_CLI_SESSION_STREAM_H_
#define DOCSIM_CLI_SESSION_STREAM_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "cli/render/console.h"
#include "docsim/input.h"
#include "docsim/writer.h"

namespace docsim::cli {

struct StreamOptions {
  std::string index;
  WriterOptions writer;  // `wait.max()` means no limit
  AddOptions add;
  bool json = false;
};

// Commits records as they arrive, and then prints one line for each, in order. What arrives during
// one commit makes up the next. The write lock is held only while there are records to commit.
absl::Status RunStream(DocumentReader reader, StreamOptions options, Console& console);

// For people: "added a17", or "skipped a17: 0.950 similar to a3".
std::string DescribeOutcome(std::string_view id, const AddOutcome& outcome);

// For a process that commits without end. Left to itself, glibc moves the buffers of merges into
// its heap, which then creeps up.
void KeepLargeBuffersOutOfTheHeap();

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SESSION_STREAM_H_
