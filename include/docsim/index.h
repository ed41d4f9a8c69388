#ifndef DOCSIM_INDEX_H_
#define DOCSIM_INDEX_H_

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "docsim/searcher.h"

namespace docsim {

struct OpenOptions {
  // Decoded lists and vectors are kept up to this size; by default, most of `memory`.
  std::optional<size_t> cache_bytes;
  size_t memory = 0;  // see docsim/memory.h
};

// An index opened for reading. It takes no lock and writes nothing, so any number may be open, in
// any processes, beside a Writer. Cheap to copy; safe to share between threads.
class Index {
 public:
  // NotFound if there is no index at `path`; FailedPrecondition if something else is there.
  static absl::StatusOr<Index> Open(const std::filesystem::path& path,
                                    const OpenOptions& options = {});

  // A view that holds every commit acknowledged before this call, by any process, and follows a
  // restore. Costs one small file read if nothing changed.
  absl::StatusOr<Searcher> Latest() const;

 private:
  class Impl;
  explicit Index(std::shared_ptr<Impl> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<Impl> impl_;
};

// Whether every user of this machine may read the index, by its modes and those of the folders
// above.
bool IsReadableByAll(const std::filesystem::path& index);

// Whether `path` is a folder that docsim made: an index, sound or not, or a folder of backups.
bool IsDocsimFolder(const std::filesystem::path& path);

}  // namespace docsim

#endif  // DOCSIM_INDEX_H_
