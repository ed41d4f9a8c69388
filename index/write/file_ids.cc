#include "index/write/file_ids.h"

#include "docsim/status_macros.h"
#include "index/format/keys.h"
#include "proto/index.pb.h"

namespace docsim {

absl::StatusOr<std::optional<StoredHash>> FileIds::Find(const FileOrigin& origin) const {
  const StoredHash key = KeyOf(origin);
  if (const auto changed = changes_.find(key); changed != changes_.end()) return changed->second;
  if (base_ == nullptr) return std::nullopt;
  proto::FileId stored;
  ASSIGN_OR_RETURN(const bool found, base_->Find(FileKey(key), stored));
  return found ? std::optional(StoredHash{stored.high(), stored.low()}) : std::nullopt;
}

absl::Status FileIds::Write(storage::TableWriter& table) const {
  proto::FileId stored;
  for (const auto& [key, id] : changes_) {
    stored.set_high(id.value_or(StoredHash()).high);
    stored.set_low(id.value_or(StoredHash()).low);
    RETURN_IF_ERROR(id ? table.Put(FileKey(key), stored) : table.Delete(FileKey(key)));
  }
  return absl::OkStatus();
}

}  // namespace docsim
