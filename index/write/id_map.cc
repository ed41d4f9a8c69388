#include "index/write/id_map.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "docsim/status_macros.h"
#include "index/format/segment_state.h"
#include "storage/errors.h"

namespace docsim {

IdMap::Key IdMap::KeyOf(StoredHash id) {
  return {static_cast<uint32_t>(id.high >> 32), static_cast<uint32_t>(id.high),
          static_cast<uint32_t>(id.low >> 32), static_cast<uint32_t>(id.low)};
}

std::optional<Location> IdMap::LocationOf(Place place) const {
  return place.segment == 0 ? std::nullopt
                            : std::optional(Location{segments_[place.segment], place.number});
}

absl::StatusOr<std::optional<Location>> IdMap::Find(StoredHash id) const {
  const Part& part = parts_[PartOf(id)];
  if (const auto changed = part.find(KeyOf(id)); changed != part.end())
    return LocationOf(changed->second);
  if (base_ == nullptr) return std::nullopt;
  return FindDocument(*base_, id);
}

absl::StatusOr<std::optional<Location>> IdMap::FindInTurn(StoredHash hash, std::string_view id,
                                                          SegmentSet& segments) {
  if (base_ == nullptr || parts_[PartOf(hash)].contains(KeyOf(hash))) return Find(hash);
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
  // Documents come a segment at a time.
  if (location && (segments_.size() == 1 || location->segment != segments_.back()))
    segments_.push_back(location->segment);
  const Place place =
      location ? Place{static_cast<uint32_t>(segments_.size() - 1), location->number} : Place{};
  changed_ += parts_[PartOf(id)].insert_or_assign(KeyOf(id), place).second;
}

absl::Status IdMap::Write(storage::TableWriter& table) const {
  using Change = std::pair<StoredHash, Place>;
  std::vector<Change> sorted;
  for (const Part& part : parts_) {
    sorted.clear();
    for (const auto& [key, place] : part)
      sorted.push_back({{uint64_t{key[0]} << 32 | key[1], KeyHash()(key)}, place});
    std::ranges::sort(sorted, {}, &Change::first);
    for (const auto& [id, place] : sorted)
      RETURN_IF_ERROR(PutLocation(id, LocationOf(place), table));
  }
  return absl::OkStatus();
}

}  // namespace docsim
