#include "index/format/locations.h"

#include "absl/strings/str_format.h"
#include "docsim/status_macros.h"
#include "storage/errors.h"

namespace docsim {

absl::StatusOr<std::optional<Location>> FindDocument(const storage::Database& database,
                                                     StoredHash id) {
  proto::Location stored;
  ASSIGN_OR_RETURN(const bool found, database.Find(IdKey(id), stored));
  if (!found) return std::nullopt;
  if (stored.number() >= kMaxSegmentSize) return storage::Damaged("an id leads to no document");
  return Location{SegmentId{stored.segment()}, ToDocNumber(stored.number())};
}

absl::Status PutLocation(StoredHash id, std::optional<Location> location,
                         storage::TableWriter& table) {
  if (!location) return table.Delete(IdKey(id));
  proto::Location stored;
  stored.set_segment(static_cast<uint64_t>(location->segment));
  stored.set_number(location->number);
  return table.Put(IdKey(id), stored);
}

absl::Status NoSuchDocument(std::string_view id) {
  return absl::NotFoundError(
      absl::StrFormat("no document has the id \"%s\". Ids are matched exactly", id));
}

}  // namespace docsim
