#include "index/write/id_map.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "docsim/status_macros.h"

namespace docsim {

absl::StatusOr<std::optional<Location>> IdMap::Find(StoredHash id) const {
  if (const auto changed = changes_.find(id); changed != changes_.end()) {
    return changed->second.segment == kRemoved ? std::nullopt : std::optional(changed->second);
  }
  if (base_ == nullptr) return std::nullopt;
  return FindDocument(*base_, id);
}

void IdMap::Set(StoredHash id, std::optional<Location> location) {
  changes_[id] = location.value_or(Location{kRemoved, {}});
}

absl::Status IdMap::Write(storage::TableWriter& table) const {
  using Change = std::pair<StoredHash, Location>;
  std::vector<Change> sorted(changes_.begin(), changes_.end());
  std::ranges::sort(sorted, {}, &Change::first);
  for (const auto& [id, location] : sorted) {
    RETURN_IF_ERROR(PutLocation(
        id, location.segment == kRemoved ? std::nullopt : std::optional(location), table));
  }
  return absl::OkStatus();
}

}  // namespace docsim
