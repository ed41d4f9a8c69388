#ifndef DOCSIM_INDEX_WRITE_FILE_IDS_H_
#define DOCSIM_INDEX_WRITE_FILE_IDS_H_

#include <cstdint>
#include <map>
#include <optional>

#include "absl/status/statusor.h"
#include "base/hash.h"
#include "docsim/document.h"
#include "storage/database.h"
#include "storage/table_writer.h"

namespace docsim {

// Which id each file has, by the hash of its origin, during one transaction. An entry is a hint, to
// be checked against the origin of the document that it leads to.
class FileIds {
 public:
  // `base` is null for a new index.
  FileIds(const storage::Database* base, uint64_t seed) : base_(base), seed_(seed) {}

  absl::StatusOr<std::optional<StoredHash>> Find(const FileOrigin& origin) const;
  void Set(const FileOrigin& origin, StoredHash id) { changes_[KeyOf(origin)] = id; }
  // For a document that has gone. It leaves alone what this transaction has set.
  void Forget(const FileOrigin& origin) { changes_.try_emplace(KeyOf(origin)); }

  absl::Status Write(storage::TableWriter& table) const;

 private:
  StoredHash KeyOf(const FileOrigin& origin) const { return StoredHash::Of(origin.hash, seed_); }

  const storage::Database* base_;
  uint64_t seed_;
  std::map<StoredHash, std::optional<StoredHash>> changes_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_FILE_IDS_H_
