#include "index/snapshot/segment_cache.h"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>
#include <vector>

#include "docsim/status_macros.h"
#include "index/format/segment_columns.h"

namespace docsim {

absl::Status SegmentCache::LoadDirectory(const storage::Database& database) {
  if (current_.directory) return absl::OkStatus();
  ASSIGN_OR_RETURN(const SegmentReader reader, SegmentReader::Open(database, id_));
  current_.directory = reader.directory();
  return absl::OkStatus();
}

absl::StatusOr<SegmentCache::Pinned> SegmentCache::Pin(const storage::Database& database) {
  const std::lock_guard lock(mutex_);
  RETURN_IF_ERROR(LoadDirectory(database));
  if (!current_.documents) current_.documents = std::make_shared<DocumentCache>(size_);
  const bool warm = scans_ >= kScansToWarm;
  if (!current_.lists || current_.lists->warm() != warm) {
    current_.lists = std::make_shared<PostingCache>(size_, *current_.directory, warm, with_planes_);
  }
  return current_;
}

absl::StatusOr<SegmentReader> SegmentCache::OpenReader(const storage::Database& database) {
  const std::lock_guard lock(mutex_);
  RETURN_IF_ERROR(LoadDirectory(database));
  return SegmentReader(StoredPages(database, id_), current_.directory);
}

std::shared_ptr<const FieldColumn> SegmentCache::FindColumn(const std::string& path) {
  const std::lock_guard lock(mutex_);
  const auto known = columns_.find(path);
  return known != columns_.end() ? known->second : nullptr;
}

absl::StatusOr<std::shared_ptr<const FieldColumn>> SegmentCache::ReadColumn(
    const storage::Database& database, const std::string& path) {
  ASSIGN_OR_RETURN(SegmentReader reader, OpenReader(database));
  ASSIGN_OR_RETURN(FieldColumn read, FieldColumn::Read(reader, size_, path));
  auto column = std::make_shared<const FieldColumn>(std::move(read));
  const std::lock_guard lock(mutex_);
  // There is no end to the paths that no document has.
  if (column->values() == 0 && ++empty_columns_ % kMostEmptyColumns == 0) {
    std::erase_if(columns_, [](const auto& known) { return known.second->values() == 0; });
  }
  return columns_[path] = std::move(column);
}

absl::StatusOr<const std::vector<DocNumber>*> SegmentCache::OrderOfIds(
    const storage::Database& database) {
  return order_of_ids_.Get(0, [&]() -> absl::StatusOr<std::vector<DocNumber>> {
    ASSIGN_OR_RETURN(SegmentReader reader, OpenReader(database));
    Strings ids;
    std::vector<DocNumber> order;
    for (const DocNumber number : DocNumbers(size_)) {
      ASSIGN_OR_RETURN(const Names names, reader.ReadNames(number));
      ids.Append(names.id);
      order.push_back(number);
    }
    std::ranges::sort(order, {}, [&](DocNumber number) { return ids[number]; });
    return order;
  });
}

size_t SegmentCache::Bytes(Tier tier) {
  const std::lock_guard lock(mutex_);
  if (tier == Tier::kDocuments) return current_.documents ? current_.documents->bytes() : 0;
  if (tier == Tier::kLists) return current_.lists ? current_.lists->bytes() : 0;
  size_t bytes = 0;
  for (const auto& [path, column] : columns_) bytes += path.size() + column->Bytes();
  return bytes;
}

void SegmentCache::Evict(Tier tier) {
  const std::lock_guard lock(mutex_);
  if (tier == Tier::kDocuments) current_.documents.reset();
  if (tier == Tier::kColumns) columns_.clear();
  if (tier == Tier::kLists) current_.lists.reset();
}

void SegmentCache::Trim(std::span<const std::shared_ptr<SegmentCache>> caches, size_t budget) {
  // In the order of eviction.
  constexpr std::array kTiers = {Tier::kDocuments, Tier::kColumns, Tier::kLists};
  std::array<std::vector<std::pair<size_t, SegmentCache*>>, kTiers.size()> held;
  size_t total = 0;
  for (size_t i = 0; i < kTiers.size(); ++i) {
    for (const auto& cache : caches)
      total += held[i].emplace_back(cache->Bytes(kTiers[i]), cache.get()).first;
  }
  for (size_t i = 0; i < kTiers.size() && total > budget; ++i) {
    // The largest go first, but of posting lists the smallest: a scan needs all of them in turn, so
    // it is better to keep most segments warm than to let each grow cold.
    kTiers[i] == Tier::kLists ? std::ranges::sort(held[i])
                              : std::ranges::sort(held[i], std::greater());
    for (const auto& [bytes, cache] : held[i]) {
      if (total <= budget) return;
      cache->Evict(kTiers[i]);
      total -= bytes;
    }
  }
}

absl::StatusOr<std::vector<float>> SegmentCache::LoadSquares(const storage::Database& database,
                                                             SegmentPart part) {
  ASSIGN_OR_RETURN(SegmentReader reader, OpenReader(database));
  if (part != SegmentPart::kLogSquares || reader.directory()->is_second_format())
    return reader.LoadColumn<float>(part);
  const auto work_out = [&]() -> absl::StatusOr<std::vector<float>> {
    std::vector<float> squares;
    for (const DocNumber number : DocNumbers(size_)) {
      ASSIGN_OR_RETURN(const SparseVector vector, reader.ReadVector(number));
      squares.push_back(LogSquare(vector));
    }
    return squares;
  };
  ASSIGN_OR_RETURN(const std::vector<float>* const squares, log_squares_.Get(0, work_out));
  return *squares;
}

}  // namespace docsim
