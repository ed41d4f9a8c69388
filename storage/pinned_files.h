#ifndef DOCSIM_STORAGE_PINNED_FILES_H_
#define DOCSIM_STORAGE_PINNED_FILES_H_

#include <rocksdb/file_system.h>

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "storage/folder.h"

namespace docsim::storage {

// A file system that shows a database's folder as it is now, whatever a writer deletes later: the
// MANIFEST is read at once and every table is held open. RocksDB can then open tables lazily, and a
// backup can copy them without a lock. A table that a writer deleted during this call is missing.
//
// `fingerprint` is set even on failure. It differs between two calls if the database changed.
absl::StatusOr<std::shared_ptr<rocksdb::FileSystem>> PinFiles(
    const std::shared_ptr<const Folder>& folder, const Path& subfolder, std::string& fingerprint);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_PINNED_FILES_H_
