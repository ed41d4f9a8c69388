#include "index/write/retire_fields.h"

#include <string>
#include <string_view>

#include "base/hash.h"
#include "base/hash_table.h"
#include "base/ids.h"
#include "docsim/document.h"
#include "docsim/status_macros.h"
#include "index/fields/field_paths.h"
#include "index/format/keys.h"
#include "index/format/segment_reader.h"
#include "proto/index.pb.h"

namespace docsim {

// Only hashes are stored, because the name of a field may be a user's text, which must leave with
// its document.
absl::StatusOr<storage::Changes> RetireFields(SegmentSet& segments, uint64_t identity,
                                              FileIds& files) {
  FieldPaths paths;
  HashSet<StoredHash> hashes;
  for (const auto& [segment, removing] : segments.removing()) {
    ASSIGN_OR_RETURN(SegmentReader* const reader, segments.ReaderOf(segment));
    for (const DocNumber number : removing.Members()) {
      ASSIGN_OR_RETURN(const Document document, reader->ReadWithoutText(number));
      if (document.origin) files.Forget(*document.origin);
      paths.ForEachPath(document, identity, [&](StoredHash hash) { hashes.insert(hash); });
    }
  }
  storage::Changes changes;
  for (const StoredHash hash : hashes) {
    changes[RetiredFieldKey(hash)] = proto::Retired().SerializeAsString();
  }
  return changes;
}

absl::StatusOr<storage::Changes> LoadRetiredFields(const storage::Database& database) {
  storage::Changes changes;
  proto::Retired retired;
  RETURN_IF_ERROR(database.Scan(kRetiredFieldPrefix, retired, [&](std::string_view hash) {
    changes[std::string(kRetiredFieldPrefix).append(hash)] = retired.SerializeAsString();
    return absl::OkStatus();
  }));
  return changes;
}

}  // namespace docsim
