#include "index/search/segment_cache.h"

#include <algorithm>

namespace docsim {

absl::StatusOr<SegmentCache::Pinned> SegmentCache::Pin(const storage::Database& database) {
  const std::lock_guard lock(mutex_);
  if (!current_.directory) {
    auto directory = std::make_shared<proto::SegmentDirectory>();
    RETURN_IF_ERROR(StoredPages(database, id_)(SegmentPart::kDirectory, 0, *directory));
    current_.directory = std::move(directory);
  }
  if (!current_.documents) current_.documents = std::make_shared<DocumentCache>(size_);
  const bool warm = scans_ >= kScansToWarm;
  if (!current_.lists || current_.lists->warm() != warm) {
    current_.lists = std::make_shared<ListCache>(size_, *current_.directory, warm);
  }
  return current_;
}

absl::StatusOr<SegmentReader> SegmentCache::OpenReader(const storage::Database& database) {
  ASSIGN_OR_RETURN(const Pinned pinned, Pin(database));
  return SegmentReader(StoredPages(database, id_), pinned.directory);
}

std::shared_ptr<const FieldColumn> SegmentCache::FindColumn(const std::string& key) {
  const std::lock_guard lock(mutex_);
  const auto known = columns_.find(key);
  return known != columns_.end() ? known->second : nullptr;
}

absl::StatusOr<std::shared_ptr<const FieldColumn>> SegmentCache::ReadColumn(
    const storage::Database& database, const std::string& key) {
  ASSIGN_OR_RETURN(SegmentReader reader, OpenReader(database));
  ASSIGN_OR_RETURN(FieldColumn read, FieldColumn::Read(reader, size_, key));
  auto column = std::make_shared<const FieldColumn>(std::move(read));
  const std::lock_guard lock(mutex_);
  // There is no end to the keys that no document has.
  if (column->values() == 0 && ++empty_columns_ % kMostEmptyColumns == 0) {
    std::erase_if(columns_, [](const auto& known) { return known.second->values() == 0; });
  }
  return columns_[key] = std::move(column);
}

size_t SegmentCache::Bytes(Tier tier) {
  const std::lock_guard lock(mutex_);
  if (tier == kDocuments) return current_.documents ? current_.documents->bytes() : 0;
  if (tier == kLists) return current_.lists ? current_.lists->bytes() : 0;
  size_t bytes = 0;
  for (const auto& [key, column] : columns_) bytes += key.size() + column->Bytes();
  return bytes;
}

void SegmentCache::Evict(Tier tier) {
  const std::lock_guard lock(mutex_);
  if (tier == kDocuments) current_.documents.reset();
  if (tier == kColumns) columns_.clear();
  if (tier == kLists) current_.lists.reset();
}

void SegmentCache::Trim(std::span<const std::shared_ptr<SegmentCache>> caches, size_t budget) {
  struct Held {
    Tier tier;
    size_t bytes;
    SegmentCache* cache;
  };
  std::vector<Held> held;
  size_t total = 0;
  for (const auto& cache : caches) {
    for (const Tier tier : {kDocuments, kColumns, kLists}) {
      total += held.emplace_back(Held{tier, cache->Bytes(tier), cache.get()}).bytes;
    }
  }
  if (total <= budget) return;
  // Documents go largest first. Lists go smallest first: a scan needs all of them in turn, so it is
  // better to keep most segments warm than to let each grow cold.
  std::ranges::sort(held, [](const Held& a, const Held& b) {
    if (a.tier != b.tier) return a.tier < b.tier;
    return a.tier == kLists ? a.bytes < b.bytes : a.bytes > b.bytes;
  });
  for (size_t i = 0; total > budget; ++i) {
    held[i].cache->Evict(held[i].tier);
    total -= held[i].bytes;
  }
}

}  // namespace docsim
