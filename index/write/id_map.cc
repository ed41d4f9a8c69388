#include "index/write/id_map.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "docsim/status_macros.h"
#include "index/format/segment_state.h"
#include "storage/errors.h"

namespace docsim {

absl::StatusOr<std::optional<Location>> IdMap::Find(StoredHash id) const {
  if (const auto changed = changes_.find(id); changed != changes_.end()) {
    return changed->second.segment == kRemoved ? std::nullopt : std::optional(changed->second);
  }
  if (base_ == nullptr) return std::nullopt;
  return FindDocument(*base_, id);
}

absl::StatusOr<std::optional<Location>> IdMap::FindInTurn(StoredHash hash, std::string_view id,
                                                          SegmentSet& segments) {
  if (base_ == nullptr || changes_.contains(hash)) return Find(hash);
  std::optional<Location> found;
  if (is_in_order_) {
    if (live_segment_ != next_.segment) {
      const auto entry = std::ranges::find(base_->commit().segments(), next_.segment, IdOf);
      if (entry == base_->commit().segments().end())
        return storage::Damaged("an id leads to no segment");
      ASSIGN_OR_RETURN(const DocSet removed, LoadRemoved(*base_, *entry));
      (live_ = DocSet::All(entry->size())).EraseAll(removed);
      live_segment_ = next_.segment;
    }
    if (live_.Has(next_.number)) {
      ASSIGN_OR_RETURN(SegmentReader* const reader, segments.ReaderOf(next_.segment));
      ASSIGN_OR_RETURN(const Names names, reader->ReadNames(next_.number));
      if (names.id == id) found = next_;
    }
  }
  if (!found) {
    ASSIGN_OR_RETURN(found, FindDocument(*base_, hash));
  }
  is_in_order_ = found == next_;
  if (found)
    next_ = {found->segment, ToDocNumber(std::min(found->number + 1U, kMaxSegmentSize - 1))};
  return found;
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
