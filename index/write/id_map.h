#ifndef DOCSIM_INDEX_WRITE_ID_MAP_H_
#define DOCSIM_INDEX_WRITE_ID_MAP_H_

#include <optional>

#include "absl/status/statusor.h"
#include "index/base/hash_table.h"
#include "index/store/state.h"
#include "storage/table_writer.h"

namespace docsim {

// Where each id's document is, during one transaction.
class IdMap {
 public:
  // `base` is null for a new index.
  explicit IdMap(const storage::Database* base) : base_(base) {}

  absl::StatusOr<std::optional<Location>> Find(storage::IdHash id) const;
  void Set(storage::IdHash id, std::optional<Location> location);

  size_t changes() const { return changes_.size(); }
  void Write(storage::TableWriter& table) const;

 private:
  static constexpr SegmentId kRemoved{0};

  const storage::Database* base_;
  HashMap<storage::IdHash, Location> changes_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_ID_MAP_H_
