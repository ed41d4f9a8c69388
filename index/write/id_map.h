#ifndef DOCSIM_INDEX_WRITE_ID_MAP_H_
#define DOCSIM_INDEX_WRITE_ID_MAP_H_

#include <optional>

#include "absl/status/statusor.h"
#include "base/hash.h"
#include "base/hash_table.h"
#include "index/format/keys.h"
#include "index/format/locations.h"
#include "storage/database.h"
#include "storage/table_writer.h"

namespace docsim {

// Where each id's document is, during one transaction.
class IdMap {
 public:
  // `base` is null for a new index.
  explicit IdMap(const storage::Database* base) : base_(base) {}

  absl::StatusOr<std::optional<Location>> Find(StoredHash id) const;
  void Set(StoredHash id, std::optional<Location> location);

  size_t changes() const { return changes_.size(); }
  absl::Status Write(storage::TableWriter& table) const;

 private:
  static constexpr SegmentId kRemoved{0};

  const storage::Database* base_;
  HashMap<StoredHash, Location> changes_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_ID_MAP_H_
