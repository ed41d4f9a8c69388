#ifndef DOCSIM_INDEX_FORMAT_LOCATIONS_H_
#define DOCSIM_INDEX_FORMAT_LOCATIONS_H_

#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/hash.h"
#include "base/ids.h"
#include "index/format/keys.h"
#include "proto/index.pb.h"
#include "storage/database.h"
#include "storage/table_writer.h"

namespace docsim {

// Where a document is stored.
struct Location {
  SegmentId segment;
  DocNumber number;

  bool operator==(const Location&) const = default;
};

// Seeded by the index's random identity, so that colliding ids cannot be prepared.
inline StoredHash HashId(const proto::Commit& commit, std::string_view id) {
  return StoredHash::Of(id, commit.identity());
}

absl::StatusOr<std::optional<Location>> FindDocument(const storage::Database& database,
                                                     StoredHash id);
// Without a location, deletes the id.
absl::Status PutLocation(StoredHash id, std::optional<Location> location,
                         storage::TableWriter& table);

absl::Status NoSuchDocument(std::string_view id);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_LOCATIONS_H_
