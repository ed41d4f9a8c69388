#ifndef DOCSIM_INDEX_WRITE_ID_MAP_H_
#define DOCSIM_INDEX_WRITE_ID_MAP_H_

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/hash.h"
#include "base/hash_table.h"
#include "index/format/doc_set.h"
#include "index/format/keys.h"
#include "index/format/locations.h"
#include "index/write/segment_set.h"
#include "storage/database.h"
#include "storage/table_writer.h"

namespace docsim {

// Where each id's document is, during one transaction.
class IdMap {
 public:
  // `base` is null for a new index.
  explicit IdMap(const storage::Database* base) : base_(base) {}

  absl::StatusOr<std::optional<Location>> Find(StoredHash id) const;
  // The same for the ids of an input. One that comes again often has the stored order, and then the
  // next stored name is cheaper to read than the table of ids.
  absl::StatusOr<std::optional<Location>> FindInTurn(StoredHash hash, std::string_view id,
                                                     SegmentSet& segments);
  void Set(StoredHash id, std::optional<Location> location);

  size_t changes() const { return changes_.size(); }
  absl::Status Write(storage::TableWriter& table) const;

 private:
  static constexpr SegmentId kRemoved{0};

  const storage::Database* base_;
  HashMap<StoredHash, Location> changes_;

  // Of FindInTurn.
  Location next_{};
  bool is_in_order_ = false;
  std::optional<SegmentId> live_segment_;
  DocSet live_;  // in that segment of the base
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_ID_MAP_H_
