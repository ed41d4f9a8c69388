#include "index/write/id_map.h"

#include <algorithm>

namespace docsim {

absl::StatusOr<std::optional<Location>> IdMap::Find(storage::IdHash id) const {
  if (const auto changed = changes_.find(id); changed != changes_.end()) {
    return changed->second.segment == kRemoved ? std::nullopt : std::optional(changed->second);
  }
  if (base_ == nullptr) return std::nullopt;
  return FindDocument(*base_, id);
}

void IdMap::Set(storage::IdHash id, std::optional<Location> location) {
  changes_[id] = location.value_or(Location{kRemoved, 0});
}

void IdMap::Write(storage::TableWriter& table) const {
  using Change = std::pair<storage::IdHash, Location>;
  std::vector<Change> sorted(changes_.begin(), changes_.end());
  std::ranges::sort(sorted, {}, &Change::first);
  proto::Location stored;
  for (const auto& [id, location] : sorted) {
    if (location.segment == kRemoved) {
      table.Delete(storage::IdKey(id));
      continue;
    }
    stored.set_segment(static_cast<uint64_t>(location.segment));
    stored.set_number(location.number);
    table.Put(storage::IdKey(id), stored);
  }
}

}  // namespace docsim
